package dev.linden.facts;

import dev.linden.internal.facts.pull.Pull;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.facts.stream.State;
import dev.linden.internal.facts.view.ContentHashes;
import dev.linden.internal.facts.view.Snapshot;
import dev.linden.internal.facts.view.StreamSnapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Facts as they stood at one moment: a source for queries. It never changes, costs next to nothing
 * to make, and can be shared between threads.
 */
public final class Database {

  private final Snapshot snapshot;

  /** For Linden's own modules. */
  public Database(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /**
   * A stream as it was {@linkplain FactStream#publish published}, from nothing but its content.
   *
   * @throws ContentException here or from a later read, if content is missing or was changed
   */
  public static Database open(ContentStore content, Hash head) {
    State state = State.open(content, head);
    return new Database(
        new StreamSnapshot(Objects.requireNonNull(state.tip().author()).stream(), state));
  }

  /** The number of its last transaction, or 0. For merged streams, the sum of those. */
  public long t() {
    return snapshot.t();
  }

  /** As it stood after a transaction, given by its number or its entity. */
  public Database asOf(long t) {
    return new Database(snapshot.asOf(number(t)));
  }

  public Database asOf(Instant instant) {
    return new Database(snapshot.asOf(instant));
  }

  /** Only the facts that were asserted after a transaction. */
  public Database since(long t) {
    return new Database(snapshot.since(number(t)));
  }

  public Database since(Instant instant) {
    return new Database(snapshot.since(instant));
  }

  private static long number(long t) {
    if (t < 0) {
      throw new IllegalArgumentException("transactions are numbered from 1, not " + t);
    }
    return Datom.t(t);
  }

  /** Every assertion and retraction. The fifth place of a pattern says which a datom is. */
  public Database history() {
    return new Database(snapshot.history());
  }

  /**
   * Runs a {@link Query} with this as its source {@code $}. The inputs are the rest of {@code :in}.
   */
  public Answer query(String query, @Nullable Object... inputs) {
    return Query.of(query).over(Map.of("$", this)).run(inputs);
  }

  /**
   * What a pull pattern selects of an entity, by symbols.
   *
   * @param entity its number, its ident, or an {@link Entity} that names one that exists
   */
  public Map<Object, Object> pull(String pattern, Object entity) {
    Object id = entity instanceof Entity named ? named.id : Changes.plain(entity);
    if (id == null) {
      throw new IllegalArgumentException("a new entity has no number here: ask Transacted.id");
    }
    return Pull.entity(source(), pattern, id);
  }

  /** An entity's datoms, with their provenance. */
  public List<Datom> datoms(long entity) {
    List<Datom> datoms = new ArrayList<>();
    for (Cursor at = source().of(entity); at.next(); ) {
      datoms.add(at.datom());
    }
    return datoms;
  }

  /**
   * The hash of what an entity says, and of all that it refers to, which is the same from any
   * writer. Queries have it, in hex, as {@code :db/hash}.
   */
  public Hash hash(long entity) {
    return new ContentHashes(source().names()).of(entity);
  }

  /** For Linden's own modules. */
  public Source source() {
    return snapshot.source();
  }
}
