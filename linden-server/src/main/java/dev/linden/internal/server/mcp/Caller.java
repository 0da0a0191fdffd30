package dev.linden.internal.server.mcp;

import dev.linden.Space;
import dev.linden.facts.Facts;
import dev.linden.internal.desk.Desk;
import dev.linden.internal.desk.LocalDesk;
import dev.linden.internal.desk.Question;
import dev.linden.internal.server.access.GuardedFacts;
import dev.linden.internal.server.access.Pass;
import dev.linden.internal.server.http.Lobby;
import dev.linden.internal.thread.Threads;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Whom the tools work for.
 *
 * @param grants to tell the agent of; it is the space and the desk that enforce them. Empty without
 *     a token
 */
public record Caller(Space space, Desk desk, Runner queries, String name, List<String> grants) {

  /** Runs a query on another thread, and gives it a check that throws once it is cancelled. */
  public interface Runner {
    CompletableFuture<String> run(Question question, Function<Runnable, String> query);
  }

  /** One who has the process alone. */
  public Caller(Space space, Desk desk, String name, List<String> grants) {
    this(space, desk, Caller::alone, name, grants);
  }

  public static Caller of(Pass pass, Facts facts) {
    return new Caller(
        pass.space(),
        new LocalDesk(new GuardedFacts(pass, facts)),
        pass.name(),
        pass.grants().texts());
  }

  /** One among a server's. */
  static Caller of(Pass pass, Lobby lobby, String space) {
    return new Caller(
        pass.space(),
        new LocalDesk(lobby.facts(pass, space)),
        (question, query) -> lobby.queries().run(pass, question, query),
        pass.name(),
        pass.grants().texts());
  }

  private static CompletableFuture<String> alone(
      Question question, Function<Runnable, String> query) {
    CompletableFuture<String> answer = new CompletableFuture<>();
    Runnable check =
        () -> {
          if (answer.isCancelled()) {
            throw new CancellationException();
          }
        };
    return answer.completeAsync(
        () -> query.apply(check), task -> Threads.daemons("linden-query").newThread(task).start());
  }
}
