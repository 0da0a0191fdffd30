package dev.linden.testkit;

import static dev.linden.Event.LAPSED;
import static dev.linden.Event.PUT;
import static dev.linden.Event.TAKEN;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.Entry;
import dev.linden.Event;
import dev.linden.Filter;
import dev.linden.State;
import dev.linden.Step;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Worker;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TestSpaceTest {

  private static final Tuple JOB = Tuple.of("kind", "job");
  private static final Template JOBS = Template.of("kind", "job");

  @AutoClose private final TestSpace space = new TestSpace();

  @Test
  void advanceReturnsWhenAllThatIsDueHasHappened() {
    space.put(JOB.ttl(ofHours(1)));
    space.take(Take.of(JOBS).detached());
    space.advance(ofHours(2));

    assertThat(space.clock().instant()).isEqualTo(FakeClock.START.plus(ofHours(2)));
    assertThat(space.audit(JOBS))
        .map(Step::event)
        .containsExactly(PUT, TAKEN, LAPSED, Event.EXPIRED);
  }

  @Test
  void drainFollowsAChainOfStagesInWhateverOrderTheyStarted() {
    for (int stage : List.of(3, 1, 2, 0)) {
      space
          .worker("stage" + stage)
          .on(Template.of("stage", stage), job -> job.put(Tuple.of("stage", stage + 1)))
          .start();
    }
    for (int round = 1; round <= 200; round++) {
      space.put(Tuple.of("stage", 0));
      space.drain();
      assertThat(space.count(Template.of("stage", 4))).isEqualTo(round);
    }
  }

  @Test
  void drainLeavesTheClockTheDelayedAndWhatNoWorkerMatches() {
    space.worker("w").on(JOBS, job -> job.fail("not yet")).start();
    space.putAll(List.of(JOB, JOB.delay(ofHours(1)), Tuple.of("kind", "other")));
    space.drain();

    assertThat(space.clock().instant()).isEqualTo(FakeClock.START);
    assertThat(space.list(Filter.of(JOBS).in(State.DELAYED)))
        .map(Entry::attempt)
        .containsExactly(1, 0);
  }

  @Test
  void drainThroughDelaysRunsEachJobAtItsTimeAndEachRetryToItsEnd() {
    List<Instant> runs = new CopyOnWriteArrayList<>();
    Worker.Handler failing =
        job -> {
          runs.add(space.clock().instant());
          job.fail("never");
        };
    space.worker("w").on(JOBS, failing).start();
    space.putAll(
        List.of(JOB.delay(ofDays(2)).attempts(1), JOB, Tuple.of("kind", "other").delay(ofDays(9))));
    space.drainThroughDelays();

    assertThat(space.count(Filter.of(JOBS).in(State.DEAD))).isEqualTo(2);
    assertThat(runs).hasSize(6).doesNotHaveDuplicates().endsWith(space.clock().instant());
    assertThat(space.clock().instant()).isEqualTo(FakeClock.START.plus(ofDays(2)));
  }

  @Test
  void drainNamesTheJobThatIsStuck() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    Worker.Handler stuck =
        job -> {
          started.countDown();
          new CountDownLatch(1).await();
        };
    space.worker("sleeper").grace(Duration.ZERO).on(JOBS, stuck).start();
    space.put(JOB);
    started.await();

    assertThatThrownBy(() -> space.drain(ofMillis(50)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("after 50ms", "{\"kind\":\"job\"} claimed by sleeper");
  }

  @Test
  void workThatNeverEndsFailsTheDrain() {
    space.worker("w").on(JOBS, job -> job.put(JOB.delay(ofDays(1)))).start();
    space.put(JOB);
    assertThatThrownBy(() -> space.drainThroughDelays(ofMillis(50)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("without end");
  }

  @Test
  void testSpaceRunsWithoutAnyTestLibrary() throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.isEmpty()
          && !Path.of(entry)
              .getFileName()
              .toString()
              .matches("(junit|assertj|awaitility|opentest4j).*")) {
        path.add(Path.of(entry).toUri().toURL());
      }
    }
    try (URLClassLoader bare =
            new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        AutoCloseable alone =
            (AutoCloseable)
                bare.loadClass(TestSpace.class.getName()).getConstructor().newInstance()) {
      assertThatThrownBy(() -> bare.loadClass(Test.class.getName()))
          .isInstanceOf(ClassNotFoundException.class);
      alone.getClass().getMethod("advance", Duration.class).invoke(alone, ofHours(1));
      alone.getClass().getMethod("drainThroughDelays").invoke(alone);
    }
  }
}
