package dev.linden.torture.check;

import static dev.linden.torture.history.Outcome.OK;
import static dev.linden.torture.history.Outcome.REFUSED;
import static dev.linden.torture.history.Outcome.UNKNOWN;

import dev.linden.Event;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import org.junit.jupiter.api.Test;

class AtomicityTest extends RuleTest {

  private final Item item = script.put(Kind.TASK);
  private final Held claim = script.take(item, 1);
  private final Item product = script.item(Kind.MEMO);

  @Override
  Rule rule() {
    return new Atomicity();
  }

  @Test
  void aCommitInDoubtIsSoundIfAllOfItIsThere() {
    script.note(new Note.Row(script.enlisted().done(claim, UNKNOWN, product)));
    script.consume(product);
    assertSound();
  }

  @Test
  void aCommitInDoubtIsSoundIfNoneOfItIsThere() {
    script.enlisted().done(claim, UNKNOWN, product);
    script.done(script.later().take(item, 2), OK);
    assertSound();
  }

  @Test
  void catchesARowThatWasCommittedWithALostClaim() {
    script.note(new Note.Row(script.enlisted().done(claim, REFUSED)));
    assertBroken("it was refused");
  }

  @Test
  void catchesADoneWithoutTheCallersRow() {
    script.enlisted().done(claim, OK);
    assertBroken("row is missing");
  }

  @Test
  void catchesAPutThatOutlivedARollback() {
    script.enlisted().put(REFUSED, product);
    script.consume(product);
    assertBroken("it was refused");
  }

  @Test
  void catchesAnAuditedDoneWithoutItsProduct() {
    script.done(claim, UNKNOWN, product);
    script.audit(item, Event.DONE, claim.take());
    assertBroken(product + " never appeared");
  }

  @Test
  void catchesAProductWithoutItsDone() {
    script.done(claim, UNKNOWN, product);
    script.consume(product);
    script.later().take(item, 2);
    assertBroken(item + " did not end");
  }

  @Test
  void catchesHalfABatch() {
    script.put(UNKNOWN, product, script.item(Kind.MEMO));
    script.consume(product);
    assertBroken("never appeared");
  }

  @Test
  void aRepeatedDoneMustPutNothing() {
    script.done(claim, OK);
    script.done(claim, OK, product);
    assertSound();
    script.consume(product);
    assertBroken("it repeated a done");
  }

  @Test
  void catchesATupleThatNobodyPut() {
    script.consume(product);
    assertBroken("nobody put");
  }
}
