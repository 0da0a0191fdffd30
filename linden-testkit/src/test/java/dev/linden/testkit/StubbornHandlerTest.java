package dev.linden.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Event;
import dev.linden.Step;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Worker;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** Apart from the contract, since it has to wait out the worker's last call. */
class StubbornHandlerTest {

  @Test
  void jobWhoseHandlerIgnoresItsInterruptIsReleasedWithNoAttemptSpent()
      throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    Semaphore unstuck = new Semaphore(0);
    try (TestSpace space = new TestSpace()) {
      UUID id = space.put(Tuple.of("kind", "job"));
      Worker worker =
          space
              .worker("w")
              .grace(Duration.ZERO)
              .on(
                  Template.of("kind", "job"),
                  job -> {
                    started.countDown();
                    unstuck.acquireUninterruptibly();
                  })
              .start();
      started.await();

      worker.close();

      assertThat(space.audit(id))
          .map(Step::event)
          .containsExactly(Event.PUT, Event.TAKEN, Event.RELEASED);
      assertThat(space.find(id).orElseThrow().attempt()).isZero();
    } finally {
      unstuck.release();
    }
  }
}
