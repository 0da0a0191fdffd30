package dev.linden.internal.server.http;

import dev.linden.Bytes;
import dev.linden.facts.Changes;
import dev.linden.facts.Hash;
import dev.linden.facts.StreamFeed;
import dev.linden.facts.Transacted;
import dev.linden.internal.desk.Computation;
import dev.linden.internal.desk.Desk;
import dev.linden.internal.desk.FactView;
import dev.linden.internal.desk.Intake;
import dev.linden.internal.desk.Notation;
import dev.linden.internal.desk.Question;
import dev.linden.internal.desk.StreamPattern;
import dev.linden.internal.server.access.GuardedFacts;
import dev.linden.internal.value.Limits;
import dev.linden.internal.wire.FactReports;
import dev.linden.internal.wire.FactRoutes;
import dev.linden.internal.wire.FactTerms;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.ProgramRoutes;
import dev.linden.internal.wire.Route;
import dev.linden.internal.wire.Sheet;
import dev.linden.internal.wire.Terms;
import dev.linden.internal.wire.Wire;
import dev.linden.programs.Program;
import dev.linden.programs.Programs;
import io.javalin.config.RoutesConfig;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The routes to a space's facts and programs, which only translate to what guards them. */
public final class FactsApi implements Door {
  private static final long LARGEST_ANSWER = 256 << 20;
  private static final int LONGEST_QUESTION = Limits.MAX_BYTES;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private final Lobby lobby;
  private final Set<CompletableFuture<?>> waits = ConcurrentHashMap.newKeySet();

  public FactsApi(Lobby lobby) {
    this.lobby = lobby;
  }

  @Override
  public void open(RoutesConfig routes, Lobby lobby) {
    Switchboard board = new Switchboard(routes, lobby);
    board.serve(
        FactRoutes.STREAMS,
        (exchange, request) ->
            exchange.sendAll(FactRoutes.STREAMS.reply(), view(exchange).streams()));
    board.serve(FactRoutes.TRANSACT, this::transact);
    serveBrief(board, FactRoutes.QUERY, this::query);
    serveBrief(board, FactRoutes.EXPLAIN, this::explain);
    serveBrief(board, ProgramRoutes.EVAL, FactsApi::eval);
    serveBrief(board, ProgramRoutes.RUN, this::run);
    serveBrief(board, FactRoutes.GROWTH, this::growth);
    serveBrief(
        board,
        FactRoutes.HEAD,
        (exchange, request) ->
            exchange.send(
                FactRoutes.HEAD.reply(),
                FactTerms.HASH.is(feed(exchange, request).head().orElse(null))));
    serveBrief(board, FactRoutes.ENTRIES, this::entries);
    serveBrief(board, FactRoutes.CONTENT, this::content);
  }

  private static void serveBrief(
      Switchboard board, Route<?> route, Switchboard.Service<Message> service) {
    board.receive(
        route,
        LONGEST_QUESTION,
        (exchange, body) -> service.serve(exchange, Wire.read(route.request(), body.open())));
  }

  private FactView view(Exchange exchange) {
    return new GuardedFacts(exchange.pass(), lobby.spaces().facts(exchange.name()), exchange.as());
  }

  private StreamFeed feed(Exchange exchange, Message request) {
    return view(exchange).feed(request.get(FactTerms.STREAM));
  }

  private CompletableFuture<Boolean> transact(Exchange exchange, Message request) {
    Transacted done =
        Intake.admit(request.get(FactTerms.EDN), changes -> append(exchange, request, changes));
    return exchange.send(Wire.bytes(FactReports.TRANSACTED, FactReports.of(done)), Wire.JSON);
  }

  private Transacted append(Exchange exchange, Message request, Changes changes) {
    Optional.ofNullable(request.find(FactTerms.ID))
        .or(() -> Optional.ofNullable(exchange.request().header(Wire.IDEMPOTENCY_KEY)))
        .ifPresent(changes::id);
    Optional.ofNullable(request.find(FactTerms.T)).ifPresent(changes::at);
    return view(exchange).transact(request.get(FactTerms.STREAM), changes);
  }

  private CompletableFuture<Boolean> query(Exchange exchange, Message request) {
    Question question = FactTerms.question(request);
    Notation notation = request.get(FactTerms.NOTATION, Notation.JSON);
    Desk desk = lobby.desk(exchange.pass(), exchange.name());
    CompletableFuture<Sheet> answer =
        lobby
            .queries()
            .run(
                exchange.pass(),
                question,
                check ->
                    Sheet.reply(
                        LARGEST_ANSWER,
                        notation,
                        rows -> desk.query(question, notation, rows, check)));
    return whileWanted(exchange, answer)
        .thenCompose(
            sheet -> exchange.send(sheet.open()).whenComplete((sent, failure) -> sheet.close()));
  }

  private CompletableFuture<Boolean> explain(Exchange exchange, Message request) {
    Question question = FactTerms.question(request);
    Desk desk = lobby.desk(exchange.pass(), exchange.name());
    return whileWanted(
            exchange,
            lobby.queries().run(exchange.pass(), question, check -> desk.explain(question, check)))
        .thenCompose(plan -> exchange.send(FactRoutes.EXPLAIN.reply(), plan));
  }

  private static CompletableFuture<Boolean> eval(Exchange exchange, Message request) {
    Program program =
        ProgramRoutes.program(request, exchange.request().header(Wire.IDEMPOTENCY_KEY));
    return exchange.send(ProgramRoutes.EVAL.reply(), Programs.on(exchange.space()).eval(program));
  }

  private CompletableFuture<Boolean> run(Exchange exchange, Message request) {
    Computation computation = ProgramRoutes.computation(request);
    Desk desk = lobby.desk(exchange.pass(), exchange.name());
    return whileWanted(
            exchange,
            lobby
                .queries()
                .run(
                    exchange.pass(),
                    computation.timeout(),
                    computation.program().length(),
                    check -> Wire.bytes(ProgramRoutes.RUN.reply(), desk.run(computation, check))))
        .thenCompose(reply -> exchange.send(reply, Wire.JSON));
  }

  private CompletableFuture<Boolean> growth(Exchange exchange, Message request) {
    List<StreamPattern> streams = request.get(FactTerms.PATTERNS, List.of(StreamPattern.ALL));
    Map<String, Long> after = request.get(FactTerms.AFTER, Map.of());
    Duration wait = Collections.min(List.of(request.get(Terms.WAIT, Duration.ZERO), LONGEST_WAIT));
    return lobby
        .waits()
        .during(
            exchange.pass(),
            16L * (streams.size() + after.size()),
            () -> whileWanted(exchange, view(exchange).growth(streams, after, wait)))
        .thenCompose(grown -> exchange.send(FactRoutes.GROWTH.reply(), grown));
  }

  /** Cancels the work if the caller hangs up, or the server stops. */
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  private <T> CompletableFuture<T> whileWanted(Exchange exchange, CompletableFuture<T> work) {
    waits.add(work);
    return HangUp.cancelling(exchange.request(), work)
        .whenComplete((result, failure) -> waits.remove(work));
  }

  private CompletableFuture<Boolean> entries(Exchange exchange, Message request) {
    List<Bytes> entries = feed(exchange, request).entries(request.get(FactTerms.T, 1L));
    return exchange.send(Wire.bytes(FactRoutes.ENTRIES.reply(), entries), Wire.JSON);
  }

  private CompletableFuture<Boolean> content(Exchange exchange, Message request) {
    Hash hash = request.get(FactTerms.HASH);
    byte[] content = feed(exchange, request).content().read(hash).orElse(new byte[0]);
    return exchange.send(content, FactRoutes.CONTENT.reply());
  }

  @Override
  public void close() {
    lobby.queries().close();
    waits.forEach(wait -> wait.cancel(false));
  }
}
