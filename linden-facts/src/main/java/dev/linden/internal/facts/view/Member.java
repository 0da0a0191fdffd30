package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.value.Order;
import dev.linden.internal.value.Values;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One stream among merged ones. Its place is in the high bits of its entities and of its {@code t},
 * so that no two streams' collide.
 */
record Member(int place, Source source) {

  private static final int BITS = 43;

  static int placeOf(long entity) {
    return (int) (Math.max(0, entity) >>> BITS);
  }

  long offset() {
    return (long) place << BITS;
  }

  /** An attribute that the stream has, as it has it. */
  Attribute own(Symbol name) {
    return Objects.requireNonNull(source.attribute(name));
  }

  Cursor shifted(Cursor cursor) {
    return new Shifted(cursor);
  }

  /** A value as the stream itself has it. */
  @Nullable Object local(Attribute own, @Nullable Object value) {
    return own.ref() && value instanceof Number number
        ? Values.of(Order.decimal(number).subtract(BigDecimal.valueOf(offset())))
        : value;
  }

  private final class Shifted extends ForwardingCursor {
    private final Cursor inner;

    Shifted(Cursor inner) {
      this.inner = inner;
    }

    @Override
    protected Cursor inner() {
      return inner;
    }

    @Override
    public boolean next() {
      return inner.next();
    }

    @Override
    public boolean seekEntity(long entity) {
      return inner.seekEntity(Math.max(entity, offset()) - offset());
    }

    /** It must be on a datom. */
    @Override
    public boolean seek(long entity, Object value) {
      return inner.seek(entity - offset(), Objects.requireNonNull(local(own(attribute()), value)));
    }

    /** It takes a {@linkplain #local local} value. */
    @Override
    public boolean seekValue(Object value) {
      return inner.seekValue(value);
    }

    @Override
    public long entity() {
      return inner.entity() + offset();
    }

    @Override
    public Object value() {
      return own(attribute()).ref() ? (Object) (inner.ref() + offset()) : inner.value();
    }

    @Override
    public long t() {
      return inner.t() + offset();
    }

    @Override
    public long provenance() {
      return inner.provenance() + offset();
    }
  }
}
