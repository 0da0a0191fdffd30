package dev.linden.torture.check;

import dev.linden.Event;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Outcome;
import dev.linden.torture.history.Terms;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LimitsTest extends RuleTest {

  @Override
  Rule rule() {
    return new Limits();
  }

  @Test
  void aFullGroupIsSoundAndOneMoreIsCaught() {
    runAtOnce(Terms.RUNNING);
    assertSound();
    runAtOnce(Terms.RUNNING + 1);
    assertBroken("3 claims ran at once");
  }

  @Test
  void aLapsedClaimLeavesItsPlaceToAnother() {
    Item item = script.put(Kind.LIMITED);
    Held lapsed = script.take(item, 1);
    script.later();
    runAtOnce(Terms.RUNNING);
    script.done(lapsed, Outcome.REFUSED);
    script.done(script.take(item, 2), Outcome.OK);
    assertSound();
  }

  @Test
  void catchesOvertakingInAnOrderedGroup() {
    Item first = script.put(Kind.ORDERED);
    Item second = script.put(Kind.ORDERED);
    script.finish(second);
    script.finish(first);
    assertBroken(second + " was taken before tuple " + first);
  }

  @Test
  void aBurstOfTheWholeRateIsSoundAndOneMoreIsCaught() {
    for (int i = 0; i < Terms.RATE.count(); i++) {
      takePaced();
    }
    assertSound();
    takePaced();
    assertBroken("faster than");
  }

  private void runAtOnce(int count) {
    Stream.generate(() -> script.take(script.put(Kind.LIMITED), 1)).limit(count).toList().stream()
        .forEach(claim -> script.done(claim, Outcome.OK));
  }

  private void takePaced() {
    Item item = script.put(Kind.PACED);
    Held claim = script.take(item, 1);
    script.audit(item, Event.TAKEN, claim.take());
    script.done(claim, Outcome.OK);
  }
}
