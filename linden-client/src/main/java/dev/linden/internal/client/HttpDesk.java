package dev.linden.internal.client;

import dev.linden.facts.Changes;
import dev.linden.facts.Edn;
import dev.linden.facts.Facts;
import dev.linden.facts.Transacted;
import dev.linden.internal.desk.Computation;
import dev.linden.internal.desk.Desk;
import dev.linden.internal.desk.Heading;
import dev.linden.internal.desk.Notation;
import dev.linden.internal.desk.Question;
import dev.linden.internal.desk.StreamPattern;
import dev.linden.internal.desk.StreamReport;
import dev.linden.internal.wire.FactRoutes;
import dev.linden.internal.wire.FactTerms;
import dev.linden.internal.wire.ProgramRoutes;
import dev.linden.internal.wire.Sheet;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Has a server run the queries, so that only their answers travel. */
public final class HttpDesk implements Desk {
  private final Link link;
  private final Facts facts;

  /** The facts are those {@linkplain Facts#on(Space) on} that space. */
  public HttpDesk(HttpSpace space, Facts facts) {
    this.link = space.link();
    this.facts = facts;
  }

  @Override
  public List<StreamReport> streams() {
    return new HttpStreams(link).streams();
  }

  @Override
  public Transacted transact(String stream, Changes changes) {
    return facts.stream(stream).transact(changes);
  }

  @Override
  public Heading query(
      Question question, Notation notation, Consumer<String> rows, Runnable check) {
    HttpRequest.Builder request =
        link.request(FactRoutes.QUERY, FactTerms.of(question).with(FactTerms.NOTATION, notation))
            .timeout(question.timeout().plus(Link.PROMPTLY));
    try (InputStream reply = link.outage.rideOut(() -> link.open(request))) {
      return Sheet.read(reply, notation, rows);
    } catch (IOException e) {
      throw link.replies.unreachable(e);
    }
  }

  @Override
  public Heading query(Question question, Consumer<List<@Nullable Object>> rows, Runnable check) {
    return query(
        question,
        Notation.EDN,
        row -> rows.accept(new ArrayList<>((List<?>) Objects.requireNonNull(Edn.read(row)))),
        check);
  }

  @Override
  public Computation.Outcome run(Computation computation, Runnable check) {
    return link.call(
        ProgramRoutes.RUN.reply(),
        link.request(ProgramRoutes.RUN, ProgramRoutes.of(computation))
            .timeout(computation.timeout().plus(Link.PROMPTLY)));
  }

  @Override
  public String explain(Question question, Runnable check) {
    return link.callAtLength(FactRoutes.EXPLAIN, FactTerms.of(question));
  }

  @Override
  public CompletableFuture<Map<String, Long>> growth(
      List<StreamPattern> streams, Map<String, Long> after, Duration wait) {
    return new HttpStreams(link).growth(streams, after, wait);
  }
}
