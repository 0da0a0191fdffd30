package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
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

/** Streams in a journal that this process writes to itself. */
public final class LocalHome implements Home {

  private final Journal journal;
  private final Register register;
  private final HomeKey key;
  private final Publisher publisher;
  private final Writer writer;
  private final Replicator replicator;

  public LocalHome(Journal journal) {
    this.journal = journal;
    register = new Register(journal);
    key = new HomeKey(journal);
    publisher = new Publisher(journal);
    Appender appender = new Appender(journal, register, publisher);
    writer = new Writer(journal, appender, key);
    replicator = new Replicator(appender);
  }

  @Override
  public List<String> names() {
    return register.names();
  }

  @Override
  public StreamFeed feed(String stream) {
    return new SignedFeed(new StoredFeed(journal, stream), key);
  }

  @Override
  public StreamFeed stored(String stream) {
    return new StoredFeed(journal, stream);
  }

  @Override
  public Commit transact(Chain chain, Request request, @Nullable SigningKey key) {
    return writer.transact(chain, request, key);
  }

  @Override
  public long replicate(Chain chain, StreamFeed feed, @Nullable Bytes key) {
    return replicator.replicate(chain, feed, key);
  }

  @Override
  public Hash publish(Chain chain) {
    return publisher.publish(chain);
  }

  @Override
  public Optional<Predicate<String>> grown() {
    return journal.grown();
  }

  @Override
  public Duration pollInterval() {
    return journal.pollInterval();
  }

  @Override
  public void close() {
    publisher.close();
  }
}
