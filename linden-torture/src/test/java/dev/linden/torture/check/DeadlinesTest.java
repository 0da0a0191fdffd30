package dev.linden.torture.check;

import static dev.linden.torture.history.Outcome.OK;

import dev.linden.Event;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Terms;
import dev.linden.torture.history.Verb;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DeadlinesTest extends RuleTest {

  @Override
  Rule rule() {
    return new Deadlines();
  }

  @Test
  void catchesAnEarlyTake() {
    Item delayed = new Item(99, Kind.TASK, 0, 0, 5000);
    script.put(OK, delayed);
    script.after(Duration.ofSeconds(4)).finish(delayed);
    assertBroken("before its delay was over");
  }

  @Test
  void catchesAFalseLapse() {
    Item item = script.put(Kind.TASK);
    script.take(item, 1);
    script.take(item, 2);
    assertBroken("lease had not run out");
  }

  @Test
  void catchesALapseThatIgnoresAnExtension() {
    Item item = script.put(Kind.TASK);
    Held claim = script.take(item, 1);
    script.after(Terms.LEASE).settle(Verb.EXTEND, claim, OK);
    script.take(item, 2);
    assertBroken("lease had not run out");
  }

  @Test
  void aTupleThatWasGivenBackCanBeTakenAtOnce() {
    Item item = script.put(Kind.TASK);
    script.settle(Verb.FAIL, script.take(item, 1), OK);
    script.done(script.take(item, 2), OK);
    assertSound();
  }

  @Test
  void catchesAStepDatedByAClockThatIsAnHourAhead() {
    Item item = script.put(Kind.TASK);
    Held claim = script.take(item, 1);
    script.after(Duration.ofHours(1)).audit(item, Event.TAKEN, claim.take());
    assertBroken("another clock");
  }
}
