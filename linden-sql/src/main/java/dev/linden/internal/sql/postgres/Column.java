package dev.linden.internal.sql.postgres;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One field of many rows, as an array in PostgreSQL's binary form. The driver would send uuids as
 * text, and copies the other types more often. Not thread-safe.
 */
final class Column {

  private static final int HEADER_BYTES = 20;
  private static final int NULL = -1;

  private final Element type;
  private final boolean shared;
  private long[] numbers = {};
  private @Nullable Object[] values = {};
  private int count;

  private Column(Element type, boolean shared) {
    this.type = type;
    this.shared = shared;
  }

  /** An element for each row. */
  static Column of(Element type) {
    return new Column(type, false);
  }

  /** One element if all rows have the same value, for SQL that reads it through {@code shared}. */
  static Column shared(Element type) {
    return new Column(type, true);
  }

  static <T> Column numbers(Element type, List<T> rows, ToLongFunction<T> field) {
    Column column = of(type);
    rows.forEach(row -> column.add(field.applyAsLong(row)));
    return column;
  }

  static <T> Column values(Element type, List<T> rows, Function<T, ?> field) {
    Column column = of(type);
    rows.forEach(row -> column.add(field.apply(row)));
    return column;
  }

  static Column uuids(List<UUID> ids) {
    return values(Element.UUID, ids, Function.identity());
  }

  void add(boolean truth) {
    add(truth ? 1 : 0);
  }

  void add(long number) {
    if (count == numbers.length) {
      numbers = Arrays.copyOf(numbers, 4 * count + 4);
    }
    numbers[count++] = number;
  }

  /** A string, a uuid or an array of bytes. */
  void add(@Nullable Object value) {
    if (count == values.length) {
      values = Arrays.copyOf(values, 4 * count + 4);
    }
    values[count++] = value;
  }

  int oid() {
    return type.arrayOid;
  }

  byte[] bytes() {
    int length = shared && count > 0 && isUniform() ? 1 : count;
    return values.length > 0 ? valueBytes(length) : numberBytes(length);
  }

  private boolean isUniform() {
    // Each equals the next.
    return values.length > 0
        ? Arrays.equals(values, 0, count - 1, values, 1, count)
        : Arrays.equals(numbers, 0, count - 1, numbers, 1, count);
  }

  private byte[] numberBytes(int length) {
    int width = type == Element.BIGINT ? Long.BYTES : type == Element.INT ? Integer.BYTES : 1;
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + length * (Integer.BYTES + width));
    writeHeader(length, out);
    for (int i = 0; i < length; i++) {
      out.putInt(width);
      switch (width) {
        case Long.BYTES -> out.putLong(numbers[i]);
        case Integer.BYTES -> out.putInt((int) numbers[i]);
        default -> out.put((byte) numbers[i]);
      }
    }
    return out.array();
  }

  private byte[] valueBytes(int length) {
    byte[] @Nullable [] encoded = new byte[length][];
    int size = 0;
    for (int i = 0; i < length; i++) {
      encoded[i] = encode(values[i]);
      size = Math.addExact(size, encoded[i] == null ? 0 : encoded[i].length);
    }
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + length * Integer.BYTES + size);
    writeHeader(length, out);
    for (byte[] value : encoded) {
      if (value == null) {
        out.putInt(NULL);
      } else {
        out.putInt(value.length).put(value);
      }
    }
    return out.array();
  }

  private static byte @Nullable [] encode(@Nullable Object value) {
    if (value instanceof UUID id) {
      return ByteBuffer.allocate(16)
          .putLong(id.getMostSignificantBits())
          .putLong(id.getLeastSignificantBits())
          .array();
    }
    return value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
  }

  private void writeHeader(int length, ByteBuffer out) {
    // One dimension, no flags, the type; then the dimension's length and its first index.
    out.putInt(1).putInt(0).putInt(type.oid).putInt(length).putInt(1);
  }
}
