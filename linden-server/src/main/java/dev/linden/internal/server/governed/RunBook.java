package dev.linden.internal.server.governed;

import dev.linden.AccessException;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Entity;
import dev.linden.facts.FactStream;
import dev.linden.facts.Facts;
import dev.linden.facts.FencedException;
import dev.linden.facts.Transacted;
import dev.linden.internal.desk.OwnFacts;
import dev.linden.internal.facts.governed.Charter;
import dev.linden.internal.server.access.Pass;
import dev.linden.internal.server.access.Token;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The stream of governed runs, and of what each token has spent. A run pays for all the fuel that
 * it may use before it starts, so neither a crash nor other runs can take a token over its budget.
 * Every entry is written at a fixed {@code t}, which keeps servers from overwriting each other's.
 */
final class RunBook {
  static final String STREAM = OwnFacts.RESERVED + "runs";

  private static final String ACCOUNT =
      "[:find [?a ?fuel ?runs] :in $ ?token :where [?a :account/token ?token] [?a :account/fuel ?fuel] [?a :account/runs ?runs]]";

  /** Spares this process's runs from losing to each other. */
  private static final Object PEN = new Object();

  /** A run that has been paid for. */
  record Ticket(long run, long fuel) {}

  private record Account(Entity entity, long fuel, long runs) {
    Entity plus(long moreFuel, long moreRuns) {
      return entity.set("account/fuel", fuel + moreFuel).set("account/runs", runs + moreRuns);
    }
  }

  private final FactStream stream;
  private final Pass pass;

  RunBook(Facts facts, Pass pass) {
    this.stream = facts.stream(STREAM);
    this.pass = pass;
  }

  /** The token and those that it came from, as far as they have charters. */
  private List<Token> payers() {
    return pass.chain().stream().filter(token -> token.grants().charter() != null).toList();
  }

  List<Charter> charters() {
    return payers().stream().map(RunBook::charter).toList();
  }

  private static Charter charter(Token token) {
    return Objects.requireNonNull(token.grants().charter());
  }

  /**
   * Takes as much of the wanted fuel as every payer allows and has left.
   *
   * @throws AccessException if one has less than {@code least}, or no run left
   */
  Ticket begin(String text, long least, long wanted) {
    return write(
        now -> {
          long fuel = wanted;
          for (Token token : payers()) {
            fuel = Math.min(fuel, available(token, account(now, token), least));
          }
          Entity run =
              Entity.of(
                  "run/token",
                  pass.id(),
                  "run/by",
                  pass.name(),
                  "run/text",
                  text,
                  "run/fuel",
                  fuel,
                  "run/outcome",
                  "begun");
          return new Ticket(append(now, run, fuel, 1).id(run), fuel);
        });
  }

  private static long available(Token token, Account account, long least) {
    Charter charter = charter(token);
    long left = charter.budget() - account.fuel();
    if (account.runs() >= charter.runs()) {
      throw AccessException.forbidden(
          "the token of "
              + token.name()
              + " has had its "
              + charter.runs()
              + " runs: ask the owner for another");
    } else if (left < least) {
      throw AccessException.forbidden(
          "the budget of "
              + token.name()
              + " is spent, or held by runs in progress: wait for those, or ask the owner for another token");
    }
    return Math.min(left, charter.fuel());
  }

  /** Records more of the run, and gives back the fuel that it did not use. */
  void end(Ticket ticket, long unused, UnaryOperator<Entity> details) {
    write(
        now ->
            append(
                now,
                details
                    .apply(Entity.numbered(ticket.run()))
                    .set("run/fuel", ticket.fuel() - unused),
                -unused,
                0));
  }

  private Transacted append(Database now, Entity run, long fuel, long runs) {
    Changes changes = Changes.of(run).by(pass.name()).at(now.t() + 1);
    // Two runs can be alike in all else, and the second must not pass for a repeat.
    changes.id(UUID.randomUUID().toString());
    payers().forEach(token -> changes.add(account(now, token).plus(fuel, runs)));
    return stream.transact(changes);
  }

  private static Account account(Database now, Token token) {
    return now.query(ACCOUNT, token.id()).value() instanceof List<?> row
        ? new Account(Entity.numbered((Long) row.get(0)), (Long) row.get(1), (Long) row.get(2))
        : new Account(Entity.of("account/token", token.id(), "account/name", token.name()), 0, 0);
  }

  private <T> T write(Function<Database, T> entry) {
    synchronized (PEN) {
      while (true) {
        Database now = stream.database();
        try {
          return entry.apply(now);
        } catch (FencedException e) {
          if (stream.database().t() == now.t()) {
            throw e;
          }
        }
      }
    }
  }
}
