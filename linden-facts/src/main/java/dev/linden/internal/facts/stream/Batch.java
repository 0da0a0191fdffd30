package dev.linden.internal.facts.stream;

import dev.linden.facts.FencedException;
import dev.linden.facts.SigningKey;
import dev.linden.internal.facts.transact.Novelty;
import dev.linden.internal.facts.transact.Request;
import dev.linden.internal.facts.transact.Transactor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Transactions that are worked out one upon the other, to be committed together. */
final class Batch {

  final List<Sealed> entries = new ArrayList<>();
  State state;

  private final Chain chain;
  private final HomeKey homeKey;
  private final Set<String> ids = new HashSet<>();

  /** What to tell each submission, if the stream was as the batch found it. */
  private final List<Runnable> answers = new ArrayList<>();

  private @Nullable SigningKey signer;

  Batch(Chain chain, State state, HomeKey homeKey) {
    this.chain = chain;
    this.state = state;
    this.homeKey = homeKey;
  }

  /** A repeat is answered from the stored entry, so it must wait for that one's commit. */
  boolean admits(Submission submission) {
    Request request = submission.request;
    return !entries.isEmpty() && request.at() == 0 && !ids.contains(request.id()) && !state.isDue();
  }

  void add(Submission submission, Instant now) {
    try {
      Commit commit = transact(submission.request, submission.key, now);
      answers.add(() -> submission.outcome.complete(commit));
    } catch (RuntimeException e) {
      answers.add(() -> submission.outcome.completeExceptionally(e));
    }
  }

  private Commit transact(Request request, @Nullable SigningKey key, Instant now) {
    checkAuthor(state.tip().author(), key);
    Commit earlier = Repeats.find(chain, state, request);
    if (earlier != null) {
      return earlier;
    }
    Novelty novelty = Transactor.transact(state, request, now);
    Sealed sealed =
        Sealed.of(
            new Entry(
                new Author(chain.name, (key == null ? homeKey.findOrMake() : key).publicKey()),
                state.t() + 1,
                state.tip().hash(),
                ThreadLocalRandom.current().nextLong(),
                novelty.instant(),
                novelty.nextEntity(),
                novelty.definitions(),
                Parts.of(Datoms.encode(novelty.datoms()), chain.content),
                request.at() == 0 ? null : request.digest(),
                request.isRepeatable() ? Repeats.keep(novelty.temporaryIds(), chain) : null));
    state = state.after(sealed, novelty.datoms());
    entries.add(sealed);
    signer = key;
    if (request.id() != null) {
      ids.add(request.id());
    }
    return Commit.of(sealed, novelty.temporaryIds(), false);
  }

  private void checkAuthor(@Nullable Author author, @Nullable SigningKey given) {
    if (author == null) {
      return;
    }
    Optional<SigningKey> key = given == null ? homeKey.find() : Optional.of(given);
    if (key.isEmpty() || !author.equals(new Author(chain.name, key.get().publicKey()))) {
      throw new FencedException(
          "stream %s is written only as %s: give that key or, if this is a replica, write to the original"
              .formatted(chain.name, author));
    }
  }

  /** A key from outside will not be at hand when the entries are sent on, so it signs them now. */
  List<Sealed> signed() {
    if (signer != null) {
      entries.add(entries.remove(entries.size() - 1).signedBy(signer));
    }
    return entries;
  }

  void answer() {
    answers.forEach(Runnable::run);
  }
}
