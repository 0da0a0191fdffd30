package dev.linden.internal.rinda.marshal;

import dev.linden.Symbol;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ruby's Time, which Marshal holds as bit fields of its date in UTC. */
public final class Times {

  private static final int FIRST_YEAR = 1900;
  private static final int LAST_YEAR = FIRST_YEAR + 0xFFFF;

  private Times() {}

  /** To the nanosecond; null if it is no Time, or one that an instant cannot hold. */
  public static @Nullable Instant instant(@Nullable Object value) {
    if (!(value instanceof RubyObject time && time.is(RubyObject.Form.DUMPED, "Time"))) {
      return null;
    }
    try {
      ByteBuffer in = ByteBuffer.wrap(time.bytes).order(ByteOrder.LITTLE_ENDIAN);
      int date = in.getInt();
      int clock = in.getInt();
      return date >= 0 // The format of Ruby 1.6.
          ? null
          : LocalDateTime.of(
                  year(date >>> 14 & 0xFFFF, in),
                  (date >>> 10 & 0xF) + 1,
                  date >>> 5 & 0x1F,
                  date & 0x1F,
                  clock >>> 26,
                  clock >>> 20 & 0x3F,
                  (clock & 0xFFFFF) * 1_000 + nanos(time))
              .toInstant(ZoneOffset.UTC);
    } catch (BufferUnderflowException | DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  /** A year that its field cannot hold is followed by its distance from the field's range. */
  private static int year(int field, ByteBuffer rest) {
    if (!rest.hasRemaining()) {
      return FIRST_YEAR + field;
    }
    long length = Numbers.readShort(rest);
    if (length < 0 || length > Integer.BYTES) {
      throw new DateTimeException("too far");
    }
    byte[] distance = new byte[(int) length];
    rest.get(distance);
    return Math.toIntExact(
        FIRST_YEAR + field + Numbers.readBig(field == 0 ? '-' : '+', distance).longValue());
  }

  private static int nanos(RubyObject time) {
    return time.get("nano_num") instanceof Number above
            && time.get("nano_den") instanceof Number below
        ? (int) Math.max(0, Math.min(999, above.doubleValue() / below.doubleValue()))
        : 0;
  }

  /** A Time in UTC. */
  public static RubyObject of(Instant instant) {
    LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    int year = Math.max(FIRST_YEAR, Math.min(LAST_YEAR, time.getYear()));
    ByteBuf out =
        Unpooled.buffer(16)
            .writeIntLE(
                0b11 << 30
                    | (year - FIRST_YEAR) << 14
                    | (time.getMonthValue() - 1) << 10
                    | time.getDayOfMonth() << 5
                    | time.getHour())
            .writeIntLE(time.getMinute() << 26 | time.getSecond() << 20 | time.getNano() / 1_000);
    if (year != time.getYear()) {
      byte[] distance = Numbers.magnitude(BigInteger.valueOf(time.getYear() - year));
      Numbers.writeShort(distance.length, out);
      out.writeBytes(distance);
    }
    long nanos = time.getNano() % 1_000;
    return RubyObject.dumped(
        "Time",
        ByteBufUtil.getBytes(out),
        nanos == 0
            ? List.of()
            : List.of(new Symbol("nano_num"), nanos, new Symbol("nano_den"), 1L));
  }
}
