package dev.linden.internal.server.http;

import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Settlement;
import dev.linden.Take;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.Route;
import dev.linden.internal.wire.Route.Listing;
import dev.linden.internal.wire.Routes;
import dev.linden.internal.wire.Settlements;
import dev.linden.internal.wire.Takes;
import dev.linden.internal.wire.Terms;
import dev.linden.internal.wire.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Serves the requests that wait. None holds a thread, and one whose caller leaves keeps nothing.
 */
final class Waits {
  private final Set<CompletableFuture<?>> running = ConcurrentHashMap.newKeySet();
  private final Map<String, CompletableFuture<?>> tickets = new ConcurrentHashMap<>();
  private final Callers callers = new Callers();
  private volatile boolean closed;

  /**
   * One kind of wait.
   *
   * @param shown what the caller is sent of an item
   * @param giveBack what undoes the taking of items that did not reach the caller, if anything can
   */
  private record Kind<T, S>(
      Route<Listing<S>> route,
      BiFunction<Exchange, Message, CompletableFuture<List<T>>> begin,
      Function<T, S> shown,
      Function<List<T>, List<Settlement>> giveBack) {}

  void connect(Switchboard board) {
    entries(board, Routes.READ, Waits::read);
    entries(
        board,
        Routes.CONSUME,
        (exchange, request) -> exchange.space().consumeAsync(Takes.take(request)));
    entries(board, Routes.CALL, callers::call);
    claims(
        board, Routes.TAKE, (exchange, request) -> exchange.space().takeAsync(Takes.take(request)));
    claims(
        board,
        Routes.TAKE_ALL,
        (exchange, request) -> exchange.space().takeAllAsync(Takes.set(request)));
  }

  private static CompletableFuture<List<Entry>> read(Exchange exchange, Message request) {
    Take read = Takes.take(request);
    return exchange.space().readAsync(read.template(), read.max(), read.waiting());
  }

  private void entries(
      Switchboard board,
      Route<Listing<Entry>> route,
      BiFunction<Exchange, Message, CompletableFuture<List<Entry>>> begin) {
    connect(board, new Kind<>(route, begin, entry -> entry, entries -> List.of()));
  }

  private void claims(
      Switchboard board,
      Route<Listing<Takes.Taken>> route,
      BiFunction<Exchange, Message, CompletableFuture<List<Claim>>> begin) {
    connect(board, new Kind<>(route, begin, Waits::handOver, Settlements::releasing));
  }

  /** Whoever renews it from now on, it is not this server. */
  private static Takes.Taken handOver(Claim claim) {
    claim.detach();
    return new Takes.Taken(claim.receipt(), claim.entry());
  }

  private void connect(Switchboard board, Kind<?, ?> kind) {
    Room room = board.lobby().waits();
    board.receive(
        kind.route(),
        Wire.MAX_REQUEST,
        (exchange, body) ->
            room.during(
                exchange.pass(),
                body.size(),
                () -> serve(exchange, Wire.read(kind.route().request(), body.open()), kind)));
  }

  private <T, S> CompletableFuture<Boolean> serve(
      Exchange exchange, Message request, Kind<T, S> kind) {
    CompletableFuture<List<T>> wait = kind.begin().apply(exchange, request);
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
        .thenCompose(items -> deliver(exchange, kind, items, hangUp.stop()));
  }

  /** It holds on to none of the items, since the caller may be slow to read them. */
  private static <T, S> CompletableFuture<Boolean> deliver(
      Exchange exchange, Kind<T, S> kind, List<T> items, boolean callerHasGone) {
    List<S> shown = items.stream().map(kind.shown()).toList();
    List<Settlement> giveBack = kind.giveBack().apply(items);
    return CompletableFuture.completedFuture(
            callerHasGone && !giveBack.isEmpty() ? List.<S>of() : shown)
        .thenCompose(sending -> exchange.sendAll(kind.route().reply(), sending))
        .whenComplete(
            (sent, failure) -> {
              if (!giveBack.isEmpty() && (callerHasGone || failure != null || !sent)) {
                exchange.space().settleEach(giveBack);
              }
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
