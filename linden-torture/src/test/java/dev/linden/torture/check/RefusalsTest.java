package dev.linden.torture.check;

import static dev.linden.torture.history.Outcome.OK;
import static dev.linden.torture.history.Outcome.REFUSED;
import static dev.linden.torture.history.Outcome.UNKNOWN;

import dev.linden.Event;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Verb;
import org.junit.jupiter.api.Test;

class RefusalsTest extends RuleTest {

  @Override
  Rule rule() {
    return new Refusals();
  }

  @Test
  void catchesARefusalWithinTheLease() {
    long done = script.done(script.take(script.put(Kind.TASK), 1), REFUSED);
    assertBroken("had a live claim, yet " + done + " was refused");
  }

  @Test
  void catchesARefusalWithinAnExtendedLease() {
    Held claim = script.take(script.put(Kind.TASK), 1);
    script.later().settle(Verb.EXTEND, claim, OK);
    script.settle(Verb.FAIL, claim, REFUSED);
    assertBroken("had a live claim");
  }

  @Test
  void catchesTheRefusalOfAWorkersClaimByTheAudit() {
    Item job = script.put(Kind.JOB);
    Held claim = script.take(job, 1);
    script.later().audit(job, Event.TAKEN, 0);
    script.done(claim, REFUSED);
    assertBroken("had a live claim");
  }

  @Test
  void aClaimMayBeRefusedAfterItsLease() {
    Item item = script.put(Kind.TASK);
    Held claim = script.take(item, 1);
    script.later().done(claim, REFUSED);
    script.done(script.take(item, 2), OK);
    assertSound();
  }

  @Test
  void aClaimMayBeRefusedOnceItsHolderMayHaveEndedIt() {
    Item item = script.put(Kind.TASK);
    Held claim = script.take(item, 1);
    script.settle(Verb.FAIL, claim, UNKNOWN);
    script.done(claim, REFUSED);
    script.done(script.take(item, 2), OK);
    assertSound();
  }

  @Test
  void aCallerMayRollBackItsOwnTransaction() {
    Held claim = script.take(script.put(Kind.TASK), 1);
    script.enlisted().done(claim, REFUSED);
    script.done(claim, OK);
    assertSound();
  }
}
