package dev.linden.internal.server.http;

import dev.linden.Entry;
import dev.linden.Space;
import dev.linden.Tuple;
import dev.linden.internal.thread.Threads;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.Terms;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Runs {@link Space#call}, which needs a thread, on a bounded number of them. */
final class Callers {
  private static final int MOST = 256;
  private static final Duration USUAL_WAIT = Duration.ofSeconds(30);

  private final Room room = new Room("calls", MOST, 1);
  private final Executor threads = Executors.newCachedThreadPool(Threads.daemons("linden-call"));

  /** Cancelling the future cancels the request. */
  CompletableFuture<List<Entry>> call(Exchange exchange, Message message) {
    Space space = exchange.space();
    Tuple request = message.get(Terms.TUPLE);
    Duration wait = message.get(Terms.WAIT, USUAL_WAIT);
    message.with(Terms.WAIT, wait);
    Call call = new Call(() -> space.call(request, wait).stream().toList());
    Runnable leave = room.enter(exchange.pass(), 0);
    threads.execute(
        () -> {
          call.task.run();
          leave.run();
        });
    return call;
  }

  private static final class Call extends CompletableFuture<List<Entry>> {
    final FutureTask<Boolean> task;

    Call(Supplier<List<Entry>> work) {
      task = new FutureTask<>(() -> run(work), true);
    }

    private void run(Supplier<List<Entry>> work) {
      try {
        complete(work.get());
      } catch (RuntimeException e) {
        completeExceptionally(e);
      }
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      return super.cancel(mayInterrupt) && task.cancel(true);
    }
  }
}
