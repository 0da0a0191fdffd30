package dev.linden.internal.facts.datalog.step;

import dev.linden.Bytes;
import dev.linden.Symbol;
import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Order;
import dev.linden.internal.value.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the datoms of an attribute whose values lie between bounds, and are of their type. */
public final class RangeScan extends Read {

  /**
   * One end of a range.
   *
   * @param slot the register that holds it
   */
  public record End(int slot, boolean inclusive) {}

  private static final BigDecimal BELOW_ALL_NUMBERS =
      BigDecimal.valueOf(-1, -2 * Limits.MAX_DIGITS);

  private final Cursor cursor;
  private final @Nullable End low;
  private final @Nullable End high;

  /** At least one end is given. */
  public RangeScan(
      Cursor cursor, @Nullable End low, @Nullable End high, Target[] targets, Meter meter) {
    super(targets, meter);
    this.cursor = cursor;
    this.low = low;
    this.high = high;
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    Object from = low == null ? null : row[low.slot];
    Object to = high == null ? null : row[high.slot];
    Type type = Type.of(low == null ? to : from);
    if (type == Type.NULL || (high != null && Type.of(to) != type)) {
      return true;
    }
    boolean found = cursor.seekValue(from == null ? least(type) : from);
    while (found && low != null && !low.inclusive && Order.equal(from, cursor.value())) {
      meter.step();
      found = cursor.next();
    }
    int beyond = high != null && high.inclusive ? 1 : 0;
    for (; found; found = cursor.next()) {
      Object value = cursor.value();
      if (to == null ? Type.of(value) != type : Order.compare(value, to) >= beyond) {
        break;
      } else if (!pass(cursor, row)) {
        return false;
      }
    }
    return true;
  }

  private static Object least(Type type) {
    return switch (type) {
      case NULL, BOOLEAN -> false;
      case NUMBER -> BELOW_ALL_NUMBERS;
      case STRING -> "";
      case SYMBOL -> new Symbol("");
      case BYTES -> Bytes.of(new byte[0]);
      case INSTANT -> Instant.MIN;
      case ARRAY -> List.of();
      case OBJECT -> Map.of();
      case SET -> Set.of();
    };
  }
}
