package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.facts.transact.Db;
import dev.linden.internal.value.Order;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stream's datoms, and two attributes that are computed when a query names them: {@code :db/hash}
 * and {@code :db/stream}.
 */
final class StreamSource implements Source {

  static final Attribute HASH = new Attribute(Db.HASH, false, false, false, false);
  static final Attribute STREAM = new Attribute(Db.STREAM, false, false, false, false);

  private final String name;
  private final Source stored;
  private final Source whole;
  private final long nextEntity;
  private final Hashed hashed;

  /** {@code whole} is the view with the same end that hides nothing, and is no history. */
  StreamSource(String name, Source stored, Source whole, long nextEntity) {
    this.name = name;
    this.stored = stored;
    this.whole = whole;
    this.nextEntity = nextEntity;
    this.hashed = new Hashed(whole, nextEntity);
  }

  @Override
  public Object origin() {
    return stored.origin();
  }

  @Override
  public boolean isHistory() {
    return stored.isHistory();
  }

  @Override
  public Source names() {
    return stored.equals(whole) ? this : whole;
  }

  @Override
  public @Nullable Attribute attribute(Symbol attribute) {
    Attribute known = stored.attribute(attribute);
    if (known != null) {
      return known;
    }
    return attribute.equals(Db.HASH) ? HASH : attribute.equals(Db.STREAM) ? STREAM : null;
  }

  @Override
  public Collection<Attribute> attributes() {
    return stored.attributes();
  }

  @Override
  public Cursor byEntity(Attribute attribute) {
    if (attribute.equals(STREAM)) {
      return new StreamName(stored.byEntity(times()), name);
    }
    return attribute.equals(HASH) ? hashed.byEntity() : stored.byEntity(attribute);
  }

  @Override
  public Cursor byValue(Attribute attribute) {
    if (attribute.equals(STREAM)) {
      return byEntity(STREAM);
    }
    return attribute.equals(HASH) ? hashed.byValue() : stored.byValue(attribute);
  }

  @Override
  public Cursor of(long entity) {
    return stored.of(entity);
  }

  @Override
  public long estimate(Attribute attribute, @Nullable Object low, @Nullable Object high) {
    if (attribute.equals(STREAM)) {
      boolean within =
          (low == null || Order.compare(low, name) <= 0)
              && (high == null || Order.compare(name, high) <= 0);
      return within ? stored.estimate(times(), null, null) : 0;
    } else if (attribute.equals(HASH)) {
      return low != null && low.equals(high) ? 1 : nextEntity;
    }
    return stored.estimate(attribute, low, high);
  }

  @Override
  public long distinctValues(Attribute attribute) {
    if (attribute.equals(STREAM)) {
      return 1;
    }
    return attribute.equals(HASH) ? nextEntity : stored.distinctValues(attribute);
  }

  @Override
  public long distinctEntities(Attribute attribute) {
    return attribute.equals(HASH)
        ? nextEntity
        : stored.distinctEntities(attribute.equals(STREAM) ? times() : attribute);
  }

  private Attribute times() {
    return Objects.requireNonNull(stored.attribute(Db.TX_INSTANT));
  }
}
