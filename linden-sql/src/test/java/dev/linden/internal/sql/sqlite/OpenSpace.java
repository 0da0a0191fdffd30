package dev.linden.internal.sql.sqlite;

import static dev.linden.internal.sql.sqlite.Spaces.connect;
import static dev.linden.internal.sql.sqlite.Spaces.open;
import static org.awaitility.Awaitility.await;

import dev.linden.internal.store.Store;
import dev.linden.testkit.FakeClock;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A store, another connection to its file, and threads to use them from. */
abstract class OpenSpace {

  final FakeClock clock = new FakeClock();

  @TempDir Path folder;
  Path file;
  Store store;
  Connection other;

  @BeforeEach
  void openSpace() throws SQLException {
    file = folder.resolve("jobs.db");
    store = open(file, clock);
    other = connect(file);
  }

  @AfterEach
  void closeSpace() throws SQLException {
    other.close();
    store.close();
  }

  /** Starts work on a thread of its own, and returns once that is waiting for a lock. */
  static <T> Future<T> waiting(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.start();
    await()
        .pollInterval(Duration.ofMillis(1))
        .until(() -> task.isDone() || thread.getState() == Thread.State.TIMED_WAITING);
    return task;
  }
}
