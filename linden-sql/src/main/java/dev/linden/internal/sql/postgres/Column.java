package dev.linden.internal.sql.postgres;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/**
 * One field of many rows, as an array in PostgreSQL's binary form. The driver would send uuids as
 * text, and copies the other types more often.
 */
final class Column {

  private static final int HEADER_BYTES = 20;
  private static final int NULL = -1;

  private final int type;
  private final ByteBuffer out;

  private Column(int type, int elementType, int count, int valueBytes) {
    this.type = type;
    out = ByteBuffer.allocate(HEADER_BYTES + count * Integer.BYTES + valueBytes);
    // One dimension, no flags, the type; then the dimension's length and its first index.
    out.putInt(1).putInt(0).putInt(elementType).putInt(count).putInt(1);
  }

  static <T> Column booleans(List<T> rows, Predicate<T> field) {
    Column column = new Column(Oid.BOOL_ARRAY, Oid.BOOL, rows.size(), rows.size());
    for (T row : rows) {
      column.out.putInt(1).put((byte) (field.test(row) ? 1 : 0));
    }
    return column;
  }

  static <T> Column ints(List<T> rows, ToIntFunction<T> field) {
    Column column = new Column(Oid.INT4_ARRAY, Oid.INT4, rows.size(), rows.size() * Integer.BYTES);
    for (T row : rows) {
      column.out.putInt(Integer.BYTES).putInt(field.applyAsInt(row));
    }
    return column;
  }

  static <T> Column longs(List<T> rows, ToLongFunction<T> field) {
    Column column = new Column(Oid.INT8_ARRAY, Oid.INT8, rows.size(), rows.size() * Long.BYTES);
    for (T row : rows) {
      column.out.putInt(Long.BYTES).putLong(field.applyAsLong(row));
    }
    return column;
  }

  /** Empty if every value is 0, for a column whose reader fills those in. */
  static <T> Column rareInts(List<T> rows, ToIntFunction<T> field) {
    return ints(any(rows, row -> field.applyAsInt(row) != 0), field);
  }

  /** Empty if every value is 0, for a column whose reader fills those in. */
  static <T> Column rareLongs(List<T> rows, ToLongFunction<T> field) {
    return longs(any(rows, row -> field.applyAsLong(row) != 0), field);
  }

  /** Empty if every value is null: unnesting pads a short array with nulls. */
  static <T> Column uuids(List<T> all, Function<T, @Nullable UUID> field) {
    List<T> rows = any(all, row -> field.apply(row) != null);
    Column column = new Column(Oid.UUID_ARRAY, Oid.UUID, rows.size(), rows.size() * 16);
    for (T row : rows) {
      UUID id = field.apply(row);
      if (id == null) {
        column.out.putInt(NULL);
      } else {
        column.out.putInt(16);
        column.out.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
      }
    }
    return column;
  }

  /** Empty if every value is null. */
  static <T> Column texts(List<T> rows, Function<T, @Nullable String> field) {
    return varying(
        Oid.TEXT_ARRAY,
        Oid.TEXT,
        rows,
        row -> {
          String text = field.apply(row);
          return text == null ? null : text.getBytes(StandardCharsets.UTF_8);
        });
  }

  static <T> Column byteStrings(List<T> rows, Function<T, byte @Nullable []> field) {
    return varying(Oid.BYTEA_ARRAY, Oid.BYTEA, rows, field);
  }

  private static <T> Column varying(
      int type, int elementType, List<T> rows, Function<T, byte @Nullable []> field) {
    List<byte @Nullable []> values = new ArrayList<>(rows.size());
    int bytes = 0;
    for (T row : rows) {
      byte[] value = field.apply(row);
      values.add(value);
      bytes = Math.addExact(bytes, value == null ? 0 : value.length);
    }
    if (values.stream().allMatch(Objects::isNull)) {
      values.clear();
    }
    Column column = new Column(type, elementType, values.size(), bytes);
    for (byte[] value : values) {
      if (value == null) {
        column.out.putInt(NULL);
      } else {
        column.out.putInt(value.length).put(value);
      }
    }
    return column;
  }

  /** All of the rows if any passes the test, and otherwise none. */
  private static <T> List<T> any(List<T> rows, Predicate<T> test) {
    for (T row : rows) {
      if (test.test(row)) {
        return rows;
      }
    }
    return List.of();
  }

  int type() {
    return type;
  }

  byte[] bytes() {
    return out.hasRemaining() ? Arrays.copyOf(out.array(), out.position()) : out.array();
  }
}
