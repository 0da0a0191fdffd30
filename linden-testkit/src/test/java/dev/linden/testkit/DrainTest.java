package dev.linden.testkit;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Limit;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Worker;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Draining a {@link TestSpace} in which limits, ranks and gathers hold work back. */
class DrainTest {

  private static final Tuple JOB = Tuple.of("kind", "job");
  private static final Template JOBS = Template.of("kind", "job");

  @AutoClose private final TestSpace space = new TestSpace();

  /** When each job ran, from the start. */
  private final List<Duration> runs = new CopyOnWriteArrayList<>();

  @Test
  void pausedWorkIsLeftAndTheClockWithIt() {
    work("w", 0);
    space.pause(JOBS.and("held", true));
    space.putAll(List.of(JOB.with("held", true), JOB));
    space.drainThroughDelays();
    assertThat(runs).containsExactly(Duration.ZERO);
    assertThat(space.clock().instant()).isEqualTo(FakeClock.START);

    space.resume(JOBS.and("held", true));
    space.drain();
    assertThat(runs).hasSize(2);
  }

  @Test
  void workUnderARunningLimitIsAllDone() {
    work("w", 0);
    space.limit(Limit.of(JOBS).running(1));
    for (int round = 1; round <= 50; round++) {
      space.putAll(Collections.nCopies(4, JOB));
      space.drain();
      assertThat(runs).hasSize(4 * round);
    }
  }

  @Test
  void rateIsWaitedOutOnlyThroughDelays() {
    work("w", 0);
    space.limit(Limit.of(JOBS).rate(2, ofMinutes(1)));
    space.putAll(Collections.nCopies(5, JOB));
    space.drain();
    assertThat(runs).hasSize(2);
    space.drainThroughDelays();
    assertThat(runs).map(Duration::toSeconds).containsExactly(0L, 0L, 60L, 60L, 120L);
  }

  @Test
  void orderedGroupStopsAtADeadLetter() {
    space.limit(Limit.of(JOBS).inOrder());
    space.worker("w").on(JOBS, job -> job.fail("never")).start();
    List<UUID> ids = space.putAll(List.of(JOB, JOB));
    space.drainThroughDelays();
    assertThat(ids)
        .map(id -> space.find(id).orElseThrow().state())
        .containsExactly(State.DEAD, State.READY);
  }

  @Test
  void workerThatIsOnlyAnnouncedIsWaitedOutOnlyThroughDelays() {
    space.announce("first", JOBS, 0);
    work("spare", 1);
    space.putAll(List.of(JOB, JOB.patience(ofMinutes(5))));
    space.drain();
    assertThat(runs).isEmpty();
    space.drainThroughDelays();
    assertThat(runs).containsExactly(ofMillis(500), ofMinutes(5));
  }

  @Test
  void runningWorkersOfAnyRankAndAffinityNeedNoTime() {
    work("a", 0);
    work("b", 0);
    work("spare", 1);
    space.putAll(IntStream.range(0, 50).mapToObj(n -> JOB.affinity("key" + n)).toList());
    space.put(JOB.prefer("spare"));
    space.drain();
    assertThat(runs).hasSize(51).containsOnly(Duration.ZERO);
  }

  @Test
  void gatherRunsAfterItsPartsAndIsLeftIfOneCannotEnd() {
    work("w", 0);
    Tuple part = JOB.with("part", true);
    Tuple gather = JOB.after(Template.of("part", true));
    for (int round = 1; round <= 50; round++) {
      space.putAll(List.of(gather, part, part));
      space.drain();
      assertThat(runs).hasSize(3 * round);
    }
    runs.clear();
    space.putAll(List.of(gather, part.delay(ofHours(1))));
    space.drainThroughDelays();
    assertThat(runs).containsExactly(ofHours(1), ofHours(1));

    space.putAll(List.of(gather, part.with("kind", "unserved")));
    space.drainThroughDelays();
    assertThat(runs).hasSize(2);
  }

  private void work(String name, int rank) {
    Worker.Handler handler =
        job -> runs.add(Duration.between(FakeClock.START, space.clock().instant()));
    space.worker(name).rank(rank).threads(2).on(JOBS, handler).start();
  }
}
