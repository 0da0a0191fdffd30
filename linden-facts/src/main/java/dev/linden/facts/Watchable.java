package dev.linden.facts;

import dev.linden.Watch;
import dev.linden.internal.facts.stream.Chain;
import dev.linden.internal.facts.stream.Sealed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Facts that grow: one stream, or many merged. Thread-safe.
 *
 * <p>All the watches and tails of one {@link Facts} share one thread, so a listener should be
 * quick. They hear of every process's transactions. What a listener throws is logged.
 */
public abstract sealed class Watchable permits FactStream, Merge {

  private static final Logger LOG = LoggerFactory.getLogger(Watchable.class);

  final Facts facts;

  Watchable(Facts facts) {
    this.facts = facts;
  }

  /** The facts now, with every transaction that was committed before the call. */
  public abstract Database database();

  /**
   * The last {@code t} of each stream that has begun, as {@link #tail(Map, Consumer)} takes them.
   */
  public Map<String, Long> positions() {
    facts.hear();
    Map<String, Long> positions = new HashMap<>();
    chains().forEach(chain -> positions.put(chain.name, chain.known().t()));
    positions.values().removeIf(t -> t == 0);
    return positions;
  }

  /** As last heard of. It is the same object for as long as nothing has changed. */
  abstract Database known();

  /** As last heard of. */
  abstract List<Chain> chains();

  /**
   * A live query. Asks the question now, on the caller's thread, and again whenever the facts
   * change; and tells the listener the first answer, and each that is not equal to the last.
   * Transactions that come close together may be seen as one.
   */
  public <T extends @Nullable Object> Watch watch(
      Function<Database, T> question, Consumer<T> listener) {
    return facts.watch(List.of(this), databases -> question.apply(databases.get(0)), listener);
  }

  /** A live {@linkplain Database#query query} in Datalog. The order of its rows is no change. */
  public Watch watch(String query, Consumer<Answer> listener, @Nullable Object... inputs) {
    return watch(database -> database.query(query, inputs), listener);
  }

  /** Tells the listener of every transaction, past and future, each stream's in order. */
  public Watch tail(Consumer<Transacted> listener) {
    return tail(Map.of(), listener);
  }

  /**
   * Goes on with a tail.
   *
   * @param after for each stream, the last {@code t} that is not to be told
   */
  public Watch tail(Map<String, Long> after, Consumer<Transacted> listener) {
    Map<String, Long> told = new HashMap<>(after);
    return facts.follow(
        wanted -> {
          for (Chain chain : chains()) {
            long last = chain.known().t();
            while (told.getOrDefault(chain.name, 0L) < last) {
              for (Sealed sealed : chain.page(told.getOrDefault(chain.name, 0L) + 1)) {
                if (!wanted.getAsBoolean()) {
                  return;
                }
                told.put(chain.name, sealed.entry().t());
                tell(listener, new Transacted(chain, sealed));
              }
            }
          }
        });
  }

  private static void tell(Consumer<Transacted> listener, Transacted transacted) {
    try {
      listener.accept(transacted);
    } catch (RuntimeException e) {
      LOG.error("a listener failed on {}", transacted, e);
    }
  }
}
