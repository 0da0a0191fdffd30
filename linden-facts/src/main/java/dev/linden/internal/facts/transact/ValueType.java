package dev.linden.internal.facts.transact;

import dev.linden.Bytes;
import dev.linden.Symbol;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What {@code :db/valueType} may say. The names are stored. */
public enum ValueType {
  ANY(Object.class),
  REF(Long.class),
  STRING(String.class),
  UUID(String.class),
  URI(String.class),
  KEYWORD(Symbol.class),
  BOOLEAN(Boolean.class),
  LONG(Long.class),
  BIGINT(Long.class, BigInteger.class),
  FLOAT(Number.class),
  DOUBLE(Number.class),
  BIGDEC(Number.class),
  INSTANT(Instant.class),
  BYTES(Bytes.class),
  TUPLE(List.class);

  private final Class<?> usual;
  private final Class<?> other;

  ValueType(Class<?> only) {
    this(only, only);
  }

  ValueType(Class<?> usual, Class<?> other) {
    this.usual = usual;
    this.other = other;
  }

  static ValueType named(Object keyword) {
    return Arrays.stream(values())
        .filter(type -> type.keyword().equals(keyword))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "%s is not a value type: use one of %s",
                    keyword, Arrays.stream(values()).map(ValueType::keyword).toList()));
  }

  Symbol keyword() {
    return new Symbol("db.type/" + name().toLowerCase(Locale.ROOT));
  }

  boolean admits(Object value) {
    return usual.isInstance(value) || other.isInstance(value);
  }
}
