package dev.linden.internal.sql.postgres;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Job;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.engine.LocalSpace;
import dev.linden.internal.store.StoreSpec;
import dev.linden.testkit.FakeClock;
import java.sql.Connection;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Handlers that hold every connection of the application's pool. */
class StarvedPoolTest {

  private static final int CONNECTIONS = 3;
  private static final Template JOBS = Template.of("kind", "job");

  @AutoClose private final TestSpace test = new TestSpace();

  private final FakeClock clock = new FakeClock();
  private final CountDownLatch holding = new CountDownLatch(CONNECTIONS);
  private final CountDownLatch finish = new CountDownLatch(1);
  private final CyclicBarrier allDone = new CyclicBarrier(CONNECTIONS);

  @Test
  void leasesAreRenewedAndJobsCompleteInTheirOwnTransactions() throws InterruptedException {
    HikariDataSource pool = test.awkwardPool(CONNECTIONS);
    pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    LocalSpace space = test.closing(open(new StoreSpec("", pool, test.name, true, clock)));
    LocalSpace rival = test.closing(open(new StoreSpec(test.url, null, test.name, true, clock)));
    test.closing(finish::countDown);
    List<UUID> ids = space.putAll(Collections.nCopies(CONNECTIONS, Tuple.of("kind", "job")));
    space.worker("w").threads(CONNECTIONS).on(JOBS, job -> hold(pool, job)).start();
    assertThat(holding.await(20, TimeUnit.SECONDS)).isTrue();

    for (int round = 0; round < 2; round++) {
      clock.advance(ofSeconds(20));
      Instant renewed = clock.instant().plusSeconds(30);
      eventually(
          () ->
              ids.stream()
                  .allMatch(id -> renewed.equals(rival.find(id).orElseThrow().leaseUntil())));
      assertThat(rival.tryTake(JOBS)).isEmpty();
    }

    finish.countDown();
    eventually(() -> rival.count(Template.of("kind", "result")) == CONNECTIONS);
    assertThat(rival.list(Filter.of(JOBS).in(State.DONE)))
        .map(Entry::attempt)
        .containsExactly(1, 1, 1);
  }

  private void hold(HikariDataSource pool, Job job) throws Exception {
    try (Connection connection = pool.getConnection()) {
      holding.countDown();
      finish.await();
      job.put(Tuple.of("kind", "result").key(job.id().toString()));
      job.doneIn(connection);
      allDone.await(20, TimeUnit.SECONDS); // No connection is given back before all have got here.
      connection.commit();
    }
  }

  private LocalSpace open(StoreSpec spec) {
    return new LocalSpace(new PostgresProvider().open(spec).orElseThrow(), "test");
  }

  private static void eventually(Callable<Boolean> condition) {
    await().pollInterval(ofMillis(10)).atMost(ofSeconds(20)).until(condition);
  }
}
