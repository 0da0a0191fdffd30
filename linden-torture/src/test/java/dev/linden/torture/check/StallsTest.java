package dev.linden.torture.check;

import static dev.linden.torture.history.Outcome.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Event;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StallsTest extends RuleTest {

  private static final int LONG = Stalls.MOST_SECONDS + 4;

  @Override
  Rule rule() {
    return new Stalls();
  }

  @Test
  void catchesAJobThatWaitsWhileTheWorkersDoNothing() {
    Item job = put(script.item(Kind.JOB));
    pass(LONG, () -> {});
    take(job);
    assertBroken(job + " was neglected");
  }

  @Test
  void catchesAJobThatYoungerOnesKeepPassing() {
    Item job = put(script.item(Kind.JOB));
    pass(LONG, () -> take(put(script.item(Kind.JOB))));
    take(job);
    assertBroken(job + " was neglected");
  }

  @Test
  void catchesAClaimThatIsNotLapsed() {
    Item job = put(script.item(Kind.JOB));
    take(job);
    pass(LONG, () -> {});
    script.audit(job, Event.LAPSED, 0);
    assertBroken(job + " was neglected");
  }

  @Test
  void aJobMayWaitBehindOlderOnes() {
    Queue<Item> backlog =
        new ArrayDeque<>(Stream.generate(() -> put(script.item(Kind.JOB))).limit(LONG).toList());
    pass(LONG, () -> take(backlog.remove()));
    assertNoStall();
  }

  @Test
  void aJobMayWaitBehindAHigherPriority() {
    Item job = put(new Item(-1, Kind.JOB, 0, -1, 0));
    pass(LONG, () -> take(put(script.item(Kind.JOB))));
    take(job);
    assertNoStall();
  }

  @Test
  void aDelayIsNoWait() {
    Item job = put(new Item(-1, Kind.JOB, 0, 0, LONG * 1000));
    pass(LONG, () -> {});
    take(job);
    assertNoStall();
  }

  @Test
  void aFaultStartsTheCountAgain() {
    Item job = put(script.item(Kind.JOB));
    pass(LONG / 2, () -> {});
    script.note(new Note.Injection("kill", script.now(), script.now(), ""));
    pass(LONG / 2, () -> {});
    take(job);
    assertNoStall();
  }

  @Test
  void timeInWhichANodeIsStarvedDoesNotCount() {
    Item job = put(script.item(Kind.JOB));
    pass(LONG, () -> script.on(2).put(Kind.TASK));
    take(job);
    assertNoStall();
  }

  private Item put(Item job) {
    script.put(OK, job);
    script.audit(job, Event.PUT, 0);
    return job;
  }

  private void take(Item job) {
    script.audit(job, Event.TAKEN, 0);
  }

  /** Lets seconds pass in which node 1 is brisk. */
  private void pass(int seconds, Runnable eachSecond) {
    for (int i = 0; i < seconds; i++) {
      script.on(1).after(Duration.ofSeconds(1));
      for (int commits = 0; commits < Calm.FEWEST_COMMITS; commits++) {
        script.put(Kind.TASK);
      }
      eachSecond.run();
    }
  }

  private void assertNoStall() {
    assertThat(script.violations(rule())).isEmpty();
  }
}
