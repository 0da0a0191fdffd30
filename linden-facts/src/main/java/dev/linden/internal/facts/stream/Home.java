package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
import dev.linden.Space;
import dev.linden.facts.FactStream;
import dev.linden.facts.Hash;
import dev.linden.facts.SigningKey;
import dev.linden.facts.StreamFeed;
import dev.linden.internal.facts.journal.Journal;
import dev.linden.internal.facts.transact.Request;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where streams live: in a journal here, or on a server. Thread-safe. */
public interface Home extends AutoCloseable {

  /** Opens the facts of a space that is not local. Found by {@link java.util.ServiceLoader}. */
  interface Provider {
    Optional<Home> open(Space space);
  }

  /** Of the streams that have a transaction, sorted. */
  List<String> names();

  /** A stream for others to follow. One that does not exist has no entries. */
  StreamFeed feed(String stream);

  /** A stream for this process to read. Its entries need no signatures. */
  default StreamFeed stored(String stream) {
    return feed(stream);
  }

  /** See {@link FactStream#transact(Changes)}. Without a key, the home's own signs. */
  Commit transact(Chain chain, Request request, @Nullable SigningKey key);

  /** See {@link FactStream#replicate(StreamFeed, Bytes)}. */
  long replicate(Chain chain, StreamFeed feed, @Nullable Bytes key);

  /** See {@link FactStream#publish}. */
  Hash publish(Chain chain);

  /** See {@link Journal#grown}. */
  Optional<Predicate<String>> grown();

  Duration pollInterval();

  @Override
  void close();
}
