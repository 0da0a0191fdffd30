package dev.linden.internal.server.http;

import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Space;
import dev.linden.Take;
import dev.linden.internal.value.Limits;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.Route;
import dev.linden.internal.wire.Route.Listing;
import dev.linden.internal.wire.Routes;
import dev.linden.internal.wire.Settlements;
import dev.linden.internal.wire.Takes;
import dev.linden.internal.wire.Terms;
import dev.linden.internal.wire.Wire;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * Serves the requests that wait. None holds a thread, and one whose caller leaves keeps nothing.
 */
final class Waits {
  /** About how much of the heap a byte of a template comes to while it waits. */
  private static final int WEIGHT = 16;

  private final Semaphore room =
      new Semaphore((int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 4));
  private final Set<CompletableFuture<?>> running = ConcurrentHashMap.newKeySet();
  private final Map<String, CompletableFuture<?>> tickets = new ConcurrentHashMap<>();
  private final Callers callers = new Callers();
  private volatile boolean closed;

  /**
   * One kind of wait.
   *
   * @param shown what the caller is sent of an item
   * @param giveBack for items that did not reach the caller; false if they cannot be given back
   */
  private record Kind<T, S>(
      Route<Listing<S>> route,
      BiFunction<Space, Message, CompletableFuture<List<T>>> begin,
      Function<T, S> shown,
      BiPredicate<Space, List<T>> giveBack) {}

  void connect(Switchboard board) {
    entries(board, Routes.READ, Waits::read);
    entries(board, Routes.CONSUME, (space, request) -> space.consumeAsync(Takes.take(request)));
    entries(board, Routes.CALL, callers::call);
    claims(board, Routes.TAKE, (space, request) -> space.takeAsync(Takes.take(request)));
    claims(board, Routes.TAKE_ALL, (space, request) -> space.takeAllAsync(Takes.set(request)));
  }

  private static CompletableFuture<List<Entry>> read(Space space, Message request) {
    Take read = Takes.take(request);
    return space.readAsync(read.template(), read.max(), read.waiting());
  }

  private void entries(
      Switchboard board,
      Route<Listing<Entry>> route,
      BiFunction<Space, Message, CompletableFuture<List<Entry>>> begin) {
    connect(board, new Kind<>(route, begin, entry -> entry, (space, entries) -> false));
  }

  private void claims(
      Switchboard board,
      Route<Listing<Takes.Taken>> route,
      BiFunction<Space, Message, CompletableFuture<List<Claim>>> begin) {
    connect(board, new Kind<>(route, begin, Waits::handOver, Waits::release));
  }

  /** Whoever renews it from now on, it is not this server. */
  private static Takes.Taken handOver(Claim claim) {
    claim.detach();
    return new Takes.Taken(claim.receipt(), claim.entry());
  }

  private static boolean release(Space space, List<Claim> claims) {
    if (!claims.isEmpty()) {
      space.settleEach(Settlements.releasing(claims));
    }
    return true;
  }

  private void connect(Switchboard board, Kind<?, ?> kind) {
    board.receive(
        kind.route(),
        Wire.MAX_REQUEST,
        (exchange, body) -> {
          Message request = Wire.read(kind.route().request(), body.open());
          int weight = (int) Math.min(body.size(), Limits.MAX_BYTES) * WEIGHT;
          if (!room.tryAcquire(weight)) {
            throw Refusal.busy("waits");
          }
          return CompletableFuture.completedFuture(request)
              .thenCompose(given -> serve(exchange, given, kind))
              .whenComplete((sent, failure) -> room.release(weight));
        });
  }

  private <T, S> CompletableFuture<Boolean> serve(
      Exchange exchange, Message request, Kind<T, S> kind) {
    Space space = exchange.space();
    CompletableFuture<List<T>> wait = kind.begin().apply(space, request);
    HangUp hangUp =
        request.get(Terms.WAIT, Duration.ZERO).isZero()
            ? HangUp.later(exchange.request())
            : HangUp.watch(exchange.request(), () -> wait.cancel(false));
    Runnable forget = remember(exchange, request, wait);
    return wait.whenComplete(
            (items, failure) -> {
              forget.run();
              hangUp.stop();
            })
        .exceptionallyCompose(failure -> wait.isCancelled() ? nothing() : wait)
        .thenCompose(
            items -> {
              List<S> shown = items.stream().map(kind.shown()).toList();
              Listing<S> listing = kind.route().reply();
              if (hangUp.stop() && kind.giveBack().test(space, items)) {
                return exchange.send(listing, Collections.emptyIterator());
              }
              return exchange
                  .send(listing, shown.iterator())
                  .thenApply(sent -> sent || kind.giveBack().test(space, items));
            });
  }

  private <T> CompletableFuture<List<T>> nothing() {
    return closed
        ? CompletableFuture.failedFuture(Refusal.stopping())
        : CompletableFuture.completedFuture(List.of());
  }

  /** Returns what undoes it. */
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  private Runnable remember(Exchange exchange, Message request, CompletableFuture<?> wait) {
    String ticket = request.find(Terms.TICKET);
    running.add(wait);
    if (ticket != null) {
      tickets.put(exchange.own(ticket), wait);
    }
    if (closed) {
      wait.cancel(false);
    }
    return () -> {
      running.remove(wait);
      if (ticket != null) {
        tickets.remove(exchange.own(ticket), wait);
      }
    };
  }

  /** Makes a wait answer now. */
  void withdraw(String ticket) {
    CompletableFuture<?> wait = tickets.get(ticket);
    if (wait != null) {
      wait.cancel(false);
    }
  }

  int count() {
    return running.size();
  }

  void close() {
    closed = true;
    running.forEach(wait -> wait.cancel(false));
  }
}
