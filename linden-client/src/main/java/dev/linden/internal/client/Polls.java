package dev.linden.internal.client;

import dev.linden.AccessException;
import dev.linden.StoreException;
import dev.linden.internal.engine.Callbacks;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.thread.Threads;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.Route;
import dev.linden.internal.wire.Routes;
import dev.linden.internal.wire.Takes;
import dev.linden.internal.wire.Terms;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** The waits of one open space. Thread-safe. */
final class Polls {
  /** A withdrawal can overtake its wait, or reach another server, so it is repeated this long. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final long REPEAT_AFTER = TimeUnit.MILLISECONDS.toNanos(20);

  /** Not the JDK's own, on whose thread a future's timeout may be waiting for a withdrawal. */
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, Threads.daemons("linden-http-timer"));

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private final Link link;
  private final Callbacks callbacks;
  private final Set<Poll<?>> running = ConcurrentHashMap.newKeySet();
  private final Set<Poll<?>> leaving = ConcurrentHashMap.newKeySet();
  private final Loop withdrawer = new Loop("linden-withdrawer", this::sendWithdrawals);
  private volatile boolean closed;

  /**
   * A wait that has begun.
   *
   * @param result empty if it was withdrawn in time
   */
  record Pending<T>(Poll<?> poll, CompletableFuture<List<T>> result) {}

  Polls(Link link, Callbacks callbacks) {
    this.link = link;
    this.callbacks = callbacks;
  }

  <T, R> Pending<R> start(
      Link caller,
      Route<Route.Listing<T>> route,
      Message message,
      Duration wait,
      Function<List<T>, List<R>> accept) {
    Poll<T> poll = new Poll<>(caller, route, message, wait, TIMER);
    running.add(poll);
    CompletableFuture<List<R>> result =
        poll.answer
            .whenComplete((items, failure) -> running.remove(poll))
            .thenApply(
                items -> {
                  if (closed && items.isEmpty()) {
                    throw new IllegalStateException("the space is closed");
                  }
                  return accept.apply(items);
                });
    if (closed) {
      poll.withdraw();
    }
    poll.ask();
    return new Pending<>(poll, result);
  }

  /** An interrupt that comes when tuples are already on their way does not stop them. */
  <T> List<T> await(Pending<T> pending) {
    try {
      return pending.result().get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      withdraw(pending.poll());
      List<T> items = Threads.join(pending.result());
      if (items.isEmpty()) {
        throw new CancellationException("the wait was cancelled");
      }
      return items;
    } catch (ExecutionException e) {
      return Threads.join(pending.result());
    }
  }

  /** A future that its holder may end. What arrives after that is given back. */
  <T> CompletableFuture<List<T>> revocable(Pending<T> pending, Consumer<List<T>> giveBack) {
    return callbacks.relay(
        pending.result(),
        () -> {
          withdraw(pending.poll());
          return true;
        },
        giveBack);
  }

  /** A future that its holder may end only once the server has said that it took nothing. */
  <T> CompletableFuture<List<T>> irrevocable(Pending<T> pending) {
    return callbacks.relay(
        pending.result(),
        () -> {
          withdraw(pending.poll());
          return pending.result().exceptionally(failure -> List.of()).join().isEmpty();
        },
        nothing -> {});
  }

  private void withdraw(Poll<?> poll) {
    if (poll.withdraw() && leaving.add(poll)) {
      Future<?> lastResort = TIMER.schedule(poll::hangUp, PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
      var unused =
          poll.answer.whenComplete(
              (items, failure) -> {
                leaving.remove(poll);
                lastResort.cancel(false);
              });
      withdrawer.nudge();
    }
  }

  private long sendWithdrawals() {
    List<String> tickets = leaving.stream().map(poll -> poll.ticket).limit(Takes.MOST).toList();
    if (tickets.isEmpty()) {
      return Loop.UNTIL_NUDGED;
    }
    try {
      link.once(
          Routes.WITHDRAW.reply(),
          link.request(Routes.WITHDRAW, Terms.TICKETS.is(tickets)).timeout(PATIENCE));
    } catch (StoreException | AccessException e) {
      leaving.forEach(Poll::hangUp);
    }
    return REPEAT_AFTER;
  }

  /** Ends every wait, and returns once each has its answer. */
  void close() {
    closed = true;
    List<Poll<?>> last = List.copyOf(running);
    last.forEach(this::withdraw);
    last.forEach(poll -> poll.answer.handle((items, failure) -> true).join());
    withdrawer.stop();
  }
}
