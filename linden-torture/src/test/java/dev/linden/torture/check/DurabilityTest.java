package dev.linden.torture.check;

import static dev.linden.torture.history.Outcome.OK;
import static dev.linden.torture.history.Outcome.UNKNOWN;

import dev.linden.Event;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Verb;
import org.junit.jupiter.api.Test;

class DurabilityTest extends RuleTest {

  @Override
  Rule rule() {
    return new Durability();
  }

  @Test
  void catchesALostPutAndShowsIt() {
    Item item = script.item(Kind.TASK);
    long put = script.put(OK, item);
    assertBroken("was lost", put + " [0.000500, 0.001000] PUT putting [" + item + "]: OK");
  }

  @Test
  void aPutOfUnknownOutcomeMayBeLostOrKept() {
    Item kept = script.item(Kind.TASK);
    script.put(UNKNOWN, script.item(Kind.TASK));
    script.put(UNKNOWN, kept);
    script.finish(kept);
    assertSound();
  }

  @Test
  void catchesTheLossOfAnUnacknowledgedPutOnceItWasSeen() {
    Item item = script.item(Kind.TASK);
    script.put(UNKNOWN, item);
    script.read(Kind.TASK, item);
    assertBroken("was lost");
  }

  @Test
  void catchesTwoCompletions() {
    Item item = script.put(Kind.TASK);
    long first = script.done(script.take(item, 1), OK);
    long second = script.done(script.take(item, 2), OK);
    assertBroken("ended twice", first + " [", second + " [");
  }

  @Test
  void catchesTwoConsumptions() {
    Item item = script.put(Kind.MEMO);
    script.consume(item);
    script.consume(item);
    assertBroken("ended twice");
  }

  @Test
  void catchesASecondEndingThatOnlyItsProductShows() {
    Item item = script.put(Kind.TASK);
    Item product = script.item(Kind.MEMO);
    script.done(script.take(item, 1), UNKNOWN, product);
    script.done(script.later().take(item, 2), OK);
    script.consume(product);
    assertBroken("ended twice");
  }

  @Test
  void catchesASecondEndingThatOnlyTheAuditShows() {
    Item item = script.put(Kind.MEMO);
    script.audit(item, Event.CONSUMED, script.search(Verb.CONSUME, Kind.MEMO, UNKNOWN, 0));
    script.consume(item);
    assertBroken("ended twice");
  }

  @Test
  void catchesAConsumptionThatItsCallerWasNotGiven() {
    Item item = script.put(Kind.MEMO);
    script.audit(item, Event.CONSUMED, script.search(Verb.CONSUME, Kind.MEMO, OK, 0));
    assertBroken("returned without it");
  }

  @Test
  void catchesATupleThatCameBack() {
    Item item = script.put(Kind.TASK);
    script.finish(item);
    script.note(new Note.Leftover(item.name(), "ready"));
    assertBroken("is in the space again");
  }

  @Test
  void aCallInDoubtExplainsALossOnlyWhereTheAuditHasAGap() {
    script.put(Kind.MEMO);
    script.hang(Verb.CONSUME, Kind.MEMO);
    assertBroken("was lost");
    script.note(new Note.Gap(0, script.later().now()));
    assertSound();
  }
}
