package dev.linden.internal.sql.postgres;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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
  private ByteBuffer out = ByteBuffer.allocate(64).position(HEADER_BYTES);
  private int count;

  /** Whether all that were added are equal, and only the first has been written. */
  private boolean folded;

  private long firstNumber;
  private @Nullable Object firstValue;

  private Column(Element type, boolean folded) {
    this.type = type;
    this.folded = folded;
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
    if (!folded || count == 0 || number != firstNumber) {
      write(number);
    }
    count++;
  }

  /** A string, a uuid or an array of bytes. */
  void add(@Nullable Object value) {
    if (!folded || count == 0 || !Objects.equals(value, firstValue)) {
      write(value);
    }
    count++;
  }

  private void write(long number) {
    firstNumber = number;
    if (type == Element.BIGINT) {
      begin(Long.BYTES).putLong(number);
    } else if (type == Element.INT) {
      begin(Integer.BYTES).putInt((int) number);
    } else {
      begin(1).put((byte) number);
    }
  }

  private void write(@Nullable Object value) {
    firstValue = value;
    if (value == null) {
      begin(NULL);
    } else if (value instanceof UUID id) {
      begin(16).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    } else {
      byte[] bytes =
          value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
      begin(bytes.length).put(bytes);
    }
  }

  /** Makes room for an element, and writes its length. */
  private ByteBuffer begin(int length) {
    if (folded && count > 0) {
      unfold();
    }
    if (out.remaining() < Long.BYTES + length) {
      grow(Long.BYTES + length);
    }
    return out.putInt(length);
  }

  private void unfold() {
    folded = false;
    int size = out.position() - HEADER_BYTES;
    grow(Math.multiplyExact(size, count));
    for (int i = 1; i < count; i++) {
      out.put(out.array(), HEADER_BYTES, size);
    }
  }

  private void grow(int least) {
    out = ByteBuffer.allocate(Math.addExact(2 * out.position(), least)).put(out.flip());
  }

  int oid() {
    return type.arrayOid;
  }

  byte[] bytes() {
    byte[] bytes = Arrays.copyOf(out.array(), out.position());
    // One dimension, no flags, the type; then the dimension's length and its first index.
    ByteBuffer.wrap(bytes)
        .putInt(1)
        .putInt(0)
        .putInt(type.oid)
        .putInt(folded ? Math.min(count, 1) : count)
        .putInt(1);
    return bytes;
  }
}
