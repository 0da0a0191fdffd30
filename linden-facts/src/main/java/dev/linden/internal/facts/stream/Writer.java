package dev.linden.internal.facts.stream;

import dev.linden.facts.FencedException;
import dev.linden.facts.SigningKey;
import dev.linden.facts.TransactionException;
import dev.linden.internal.facts.journal.Journal;
import dev.linden.internal.facts.transact.Novelty;
import dev.linden.internal.facts.transact.Request;
import dev.linden.internal.facts.transact.Transactor;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Appends transactions. It does not first ask whether the stream has grown: the key {@code (stream,
 * t)} says so, and then it catches up and works the transaction out afresh.
 */
final class Writer {

  private static final long PATIENCE = TimeUnit.MINUTES.toNanos(1);

  private final Journal journal;
  private final Appender appender;
  private final HomeKey homeKey;

  Writer(Journal journal, Appender appender, HomeKey homeKey) {
    this.journal = journal;
    this.appender = appender;
    this.homeKey = homeKey;
  }

  Commit transact(Chain chain, Request request, @Nullable SigningKey key) {
    synchronized (chain.pen) {
      long start = System.nanoTime();
      State state = chain.reaching(Math.max(1, request.at() - 1));
      while (true) {
        try {
          Commit commit = attempt(chain, state, request, key);
          if (commit != null) {
            return commit;
          }
        } catch (TransactionException e) {
          if (chain.current().t() == state.t()) {
            throw e;
          }
        }
        if (System.nanoTime() - start > PATIENCE) {
          throw new FencedException(
              "other processes have kept ahead in stream "
                  + chain.name
                  + " for a minute: give this writer a stream of its own");
        }
        state = chain.current();
      }
    }
  }

  /** Null if another process took its place. */
  private @Nullable Commit attempt(
      Chain chain, State state, Request request, @Nullable SigningKey key) {
    checkAuthor(chain.name, state.tip().author(), key);
    Commit earlier = Repeats.find(chain, state, request);
    if (earlier != null) {
      return earlier;
    }
    Novelty novelty = Transactor.transact(state, request, journal.now());
    Author author = new Author(chain.name, (key == null ? homeKey.findOrMake() : key).publicKey());
    Sealed sealed =
        Sealed.of(
            new Entry(
                author,
                state.t() + 1,
                state.tip().hash(),
                ThreadLocalRandom.current().nextLong(),
                novelty.instant(),
                novelty.nextEntity(),
                novelty.definitions(),
                Parts.of(Datoms.encode(novelty.datoms()), chain.content),
                request.at() == 0 ? null : Repeats.digest(request),
                request.isRepeatable() ? Repeats.keep(novelty.temporaryIds(), chain) : null));
    State after = state.after(sealed, novelty.datoms());
    return appender.append(chain, List.of(key == null ? sealed : sealed.signedBy(key)), after)
        ? Commit.of(sealed, novelty.temporaryIds(), false)
        : null;
  }

  private void checkAuthor(String stream, @Nullable Author author, @Nullable SigningKey given) {
    if (author == null) {
      return;
    }
    Optional<SigningKey> key = given == null ? homeKey.find() : Optional.of(given);
    if (key.isEmpty() || !author.equals(new Author(stream, key.get().publicKey()))) {
      throw new FencedException(
          "stream %s is written only as %s: give that key, or if this is a replica, write to the original"
              .formatted(stream, author));
    }
  }
}
