package dev.linden.torture.check;

import static dev.linden.torture.history.Outcome.OK;
import static dev.linden.torture.history.Outcome.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Event;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Query;
import dev.linden.torture.history.Verb;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExcusesTest extends RuleTest {

  @Override
  Rule rule() {
    return new Durability();
  }

  @Test
  void aConsumeExcusesNoMoreThanItAskedFor() {
    script.put(Kind.MEMO);
    script.put(Kind.MEMO);
    consumeInAGap();
    assertBroken("was lost");
    assertThat(Checker.check(script.history()).excused()).isEqualTo(1);
  }

  @Test
  void whatTheAuditShowsOfAConsumeCountsAgainstIt() {
    Item shown = script.put(Kind.MEMO);
    script.put(Kind.MEMO);
    script.audit(shown, Event.CONSUMED, consumeInAGap());
    assertBroken("was lost");
  }

  @Test
  void aTuplePutAfterTheGapIsNotExcused() {
    consumeInAGap();
    script.put(Kind.MEMO);
    assertBroken("was lost");
  }

  @Test
  void aTupleAuditedAfterTheGapIsNotExcused() {
    Item item = script.put(Kind.MEMO);
    consumeInAGap();
    script.later().audit(item, Event.PUT, 0);
    assertBroken("was lost");
  }

  @Test
  void aTupleReadAfterTheGapIsNotExcused() {
    Item item = script.put(Kind.MEMO);
    consumeInAGap();
    script.read(Kind.MEMO, item);
    assertBroken("was lost");
  }

  @Test
  void aProductOfADoneAfterTheGapIsNotExcused() {
    consumeInAGap();
    script.done(script.take(script.put(Kind.TASK), 1), OK, script.item(Kind.MEMO));
    assertThat(script.violations(new Atomicity()))
        .singleElement()
        .asString()
        .contains("never appeared");
  }

  @Test
  void aTupleThatMayNeverHaveBeenPutSpendsNoExcuse() {
    script.put(UNKNOWN, script.item(Kind.MEMO));
    script.put(Kind.MEMO);
    consumeInAGap();
    assertSound();
  }

  @Test
  void excusesAreSharedOutSoThatAllFit() {
    script.put(Kind.MEMO);
    script.put(OK, new Item(100, Kind.MEMO, 1, 0, 0));
    Query anyGroup = new Query(Kind.MEMO, null, 1);
    script.note(
        new Note.Call(101, script.now(), Verb.CONSUME, anyGroup, List.of(), List.of(), false));
    script.hang(Verb.CONSUME, Kind.MEMO);
    script.note(new Note.Gap(0, script.later().now()));
    assertSound();
  }

  private long consumeInAGap() {
    long consume = script.search(Verb.CONSUME, Kind.MEMO, UNKNOWN, 0);
    script.note(new Note.Gap(0, script.later().now()));
    return consume;
  }
}
