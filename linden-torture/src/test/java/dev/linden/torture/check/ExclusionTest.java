package dev.linden.torture.check;

import static dev.linden.torture.history.Outcome.OK;
import static dev.linden.torture.history.Outcome.REFUSED;
import static dev.linden.torture.history.Outcome.UNKNOWN;

import dev.linden.Event;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Verb;
import org.junit.jupiter.api.Test;

class ExclusionTest extends RuleTest {

  private final Item item = script.put(Kind.TASK);
  private final Held first = script.take(item, 1);

  @Override
  Rule rule() {
    return new Exclusion();
  }

  @Test
  void catchesAStaleDone() {
    Held second = script.later().take(item, 2);
    long stale = script.done(first, OK);
    assertBroken("stale claim", second.take() + " [", stale + " [");
  }

  @Test
  void catchesAStaleExtension() {
    script.later().take(item, 2);
    script.settle(Verb.EXTEND, first, OK);
    assertBroken("stale claim");
  }

  @Test
  void aStaleDoneThatIsRefusedIsSound() {
    Held second = script.later().take(item, 2);
    script.done(first, REFUSED);
    script.done(second, OK);
    assertSound();
  }

  @Test
  void repeatingAReleaseInDoubtProvesNoLiveClaim() {
    script.settle(Verb.RELEASE, first, UNKNOWN);
    Held second = script.take(item, 1);
    script.settle(Verb.RELEASE, first, OK);
    script.done(second, OK);
    assertSound();
  }

  @Test
  void catchesTwoClaimsOfOneAttemptThoughNeitherSettles() {
    script.take(item, 1);
    assertBroken("claimed twice");
  }

  @Test
  void catchesADoneAfterARelease() {
    script.settle(Verb.RELEASE, first, OK);
    script.done(first, OK);
    assertBroken("had already ended");
  }

  @Test
  void catchesAnAuditedTakeOfAClaimedTuple() {
    script.audit(item, Event.TAKEN, first.take());
    script.audit(item, Event.TAKEN, 0);
    assertBroken("step 2");
  }

  @Test
  void catchesAnAuditedDoneByAnotherThanTheHolder() {
    script.audit(item, Event.TAKEN, first.take());
    script.audit(item, Event.DONE, first.take() + 1);
    assertBroken("step 2");
  }

  @Test
  void catchesTwoStepsWithOneNumber() {
    script.audit(item, Event.TAKEN, first.take());
    script.note(new Note.Audited(item.name(), 1, Event.TAKEN, 0, 0));
    assertBroken("step 1");
  }
}
