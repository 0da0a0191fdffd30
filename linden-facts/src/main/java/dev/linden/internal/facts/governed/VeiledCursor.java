package dev.linden.internal.facts.governed;

import dev.linden.facts.Datom;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.facts.view.ForwardingCursor;
import java.util.Objects;

/** Stands only on the datoms that a {@link Sight} shows. */
final class VeiledCursor extends ForwardingCursor {
  private final Cursor inner;
  private final Source whole;
  private final Sight sight;
  private final boolean goesByEntity;

  VeiledCursor(Cursor inner, Source whole, Sight sight, boolean goesByEntity) {
    this.inner = inner;
    this.whole = whole;
    this.sight = sight;
    this.goesByEntity = goesByEntity;
  }

  @Override
  protected Cursor inner() {
    return inner;
  }

  @Override
  public boolean next() {
    return settle(inner.next());
  }

  @Override
  public boolean seekEntity(long entity) {
    return settle(inner.seekEntity(entity));
  }

  @Override
  public boolean seek(long entity, Object value) {
    return settle(inner.seek(entity, value));
  }

  @Override
  public boolean seekValue(Object value) {
    return settle(inner.seekValue(value));
  }

  private boolean settle(boolean moved) {
    boolean found = moved;
    while (found && !isShown()) {
      sight.check();
      long later = goesByEntity ? sight.from(inner.entity()) : inner.entity();
      found = later > inner.entity() ? inner.seekEntity(later) : inner.next();
    }
    return found;
  }

  private boolean isShown() {
    return sight.shows(inner.attribute())
        && sight.shows(inner, Objects.requireNonNull(whole.attribute(inner.attribute())).ref());
  }

  @Override
  public long provenance() {
    long own = Datom.transaction(t());
    return inner.provenance() == own || !sight.shows(inner.provenance()) ? own : inner.provenance();
  }
}
