package dev.linden.torture.check;

import static dev.linden.torture.history.Outcome.OK;

import dev.linden.Event;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Verb;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VisibilityTest extends RuleTest {

  @Override
  Rule rule() {
    return new Visibility();
  }

  @Test
  void catchesAReadThatMissesAPutOnAnotherNode() {
    Item item = script.put(Kind.MEMO);
    script.on(2).read(Kind.MEMO);
    script.consume(item);
    assertBroken("passed it over", "READ up to 1 of MEMO/0: OK");
  }

  @Test
  void catchesATakeThatMissesATupleWhichTheAuditShowsUntouched() {
    Item item = script.put(Kind.TASK);
    script.search(Verb.TAKE, Kind.TASK, OK, 0);
    script.audit(item, Event.TAKEN, script.take(item, 1).take());
    assertBroken("passed it over");
  }

  @Test
  void onlyATakeOnTheReadersOwnNodeMayHideATuple() {
    Item item = script.put(Kind.MEMO);
    script.on(2).hang(Verb.CONSUME, Kind.MEMO);
    script.read(Kind.MEMO);
    script.on(1).read(Kind.MEMO, item);
    script.consume(item);
    assertSound();

    Item next = script.put(Kind.MEMO);
    script.read(Kind.MEMO);
    script.consume(next);
    assertBroken(next + " was ready");
  }

  @Test
  void catchesAReadOfWhatWasConsumed() {
    Item item = script.put(Kind.MEMO);
    script.consume(item);
    script.read(Kind.MEMO, item);
    assertBroken("was not there");
  }

  @Test
  void catchesAReadOfWhatIsClaimed() {
    Item item = script.put(Kind.TASK);
    Held claim = script.take(item, 1);
    script.read(Kind.TASK, item);
    script.settle(Verb.RELEASE, claim, OK);
    assertBroken("was not there");
  }

  @Test
  void catchesAnAnswerThatDoesNotMatch() {
    script.read(Kind.TASK, script.put(Kind.MEMO));
    assertBroken("was not there");
  }

  @Test
  void catchesAYoungerTupleGoingFirstWithinANode() {
    Item older = script.put(Kind.MEMO);
    script.consume(script.put(Kind.MEMO));
    script.consume(older);
    assertBroken(older + " was ready");
  }

  @Test
  void catchesALowerPriorityGoingFirst() {
    Item plain = script.put(Kind.MEMO);
    Item urgent = new Item(99, Kind.MEMO, 0, 1, 0);
    script.put(OK, urgent);
    script.consume(plain);
    script.consume(urgent);
    assertBroken(urgent + " was ready");
  }

  @Test
  void orderAcrossNodesIsOnlyApproximate() {
    Item older = script.put(Kind.MEMO);
    script.consume(script.on(2).put(Kind.MEMO));
    script.consume(older);
    assertSound();
  }

  @Test
  void aTakeKeepsOrderUntilItMayHaveLostThreeRaces() {
    passOverOneWhileRivalsTake(2);
    assertSound();

    assertBroken(passOverOneWhileRivalsTake(1) + " was ready");
  }

  private Item passOverOneWhileRivalsTake(int rivals) {
    List<Item> lost = Stream.generate(() -> script.on(1).put(Kind.MEMO)).limit(rivals).toList();
    Item older = script.put(Kind.MEMO);
    script.consumeDuring(() -> lost.forEach(script.on(2)::consume), script.put(Kind.MEMO));
    script.on(1).consume(older);
    return older;
  }
}
