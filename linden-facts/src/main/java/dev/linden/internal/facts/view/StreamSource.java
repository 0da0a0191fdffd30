package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.facts.stream.State;
import dev.linden.internal.facts.transact.Db;
import dev.linden.internal.value.Order;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stream's datoms, and the attributes that are computed when a query names them: each entity's
 * {@code :db/hash}, and each transaction's {@code :db/stream} and {@code :db/origin}.
 */
final class StreamSource implements Source {

  private static final Attribute HASH = computed(Db.HASH);
  private static final Attribute STREAM = computed(Db.STREAM);
  private static final Attribute ORIGIN = computed(Db.ORIGIN);
  private static final Map<Symbol, Attribute> COMPUTED =
      Map.of(Db.HASH, HASH, Db.STREAM, STREAM, Db.ORIGIN, ORIGIN);

  private final String name;
  private final Source stored;
  private final Source whole;
  private final long nextEntity;
  private final State state;
  private final Hashed hashed;

  /** {@code whole} is the view with the same end that hides nothing, and is no history. */
  StreamSource(String name, Source stored, Source whole, State state) {
    this.name = name;
    this.stored = stored;
    this.whole = whole;
    this.nextEntity = state.nextEntity();
    this.state = state;
    this.hashed = new Hashed(whole, nextEntity);
  }

  private static Attribute computed(Symbol name) {
    return new Attribute(name, false, false, false, false);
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
  public Source during(long t) {
    return new StreamSource(name, stored.during(t), whole, state);
  }

  @Override
  public @Nullable Attribute attribute(Symbol attribute) {
    Attribute known = stored.attribute(attribute);
    return known == null ? COMPUTED.get(attribute) : known;
  }

  @Override
  public Collection<Attribute> attributes() {
    return stored.attributes();
  }

  @Override
  public boolean identifies(Attribute attribute) {
    return state.schema().attributes().getOrDefault(attribute.name(), attribute).unique();
  }

  @Override
  public Cursor byEntity(Attribute attribute) {
    if (isLabel(attribute)) {
      return new Label(stored.byEntity(times()), attribute.name(), label(attribute));
    }
    return attribute.equals(HASH) ? hashed.byEntity() : stored.byEntity(attribute);
  }

  @Override
  public Cursor byValue(Attribute attribute) {
    if (isLabel(attribute)) {
      return byEntity(attribute);
    }
    return attribute.equals(HASH) ? hashed.byValue() : stored.byValue(attribute);
  }

  @Override
  public Cursor of(long entity) {
    return stored.of(entity);
  }

  @Override
  public long estimate(Attribute attribute, @Nullable Object low, @Nullable Object high) {
    if (isLabel(attribute)) {
      boolean within =
          (low == null || Order.compare(low, label(attribute)) <= 0)
              && (high == null || Order.compare(label(attribute), high) <= 0);
      return within ? stored.estimate(times(), null, null) : 0;
    } else if (attribute.equals(HASH)) {
      return low != null && low.equals(high) ? 1 : nextEntity;
    }
    return stored.estimate(attribute, low, high);
  }

  @Override
  public long distinctValues(Attribute attribute) {
    if (isLabel(attribute)) {
      return 1;
    }
    return attribute.equals(HASH) ? nextEntity : stored.distinctValues(attribute);
  }

  @Override
  public long distinctEntities(Attribute attribute) {
    return attribute.equals(HASH)
        ? nextEntity
        : stored.distinctEntities(isLabel(attribute) ? times() : attribute);
  }

  private static boolean isLabel(Attribute attribute) {
    return attribute.equals(STREAM) || attribute.equals(ORIGIN);
  }

  private String label(Attribute attribute) {
    return attribute.equals(STREAM) ? name : origin().toString();
  }

  private Attribute times() {
    return Objects.requireNonNull(stored.attribute(Db.TX_INSTANT));
  }
}
