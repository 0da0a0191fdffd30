package dev.linden.internal.facts.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linden.Bytes;
import dev.linden.Symbol;
import dev.linden.internal.value.Order;
import dev.linden.internal.value.Text;
import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.io.SerializedString;
import tools.jackson.dataformat.cbor.CBORGenerator;

/**
 * Writes {@link Cbor}. Left to itself, Jackson would cut long strings into chunks, pad big numbers
 * and leave keys unsorted.
 */
public final class CborWriter {

  private static final byte NEGATIVE_OF_64_BITS = 0x3b;

  private final FastByteArrayOutputStream bytes = new FastByteArrayOutputStream();
  private final CBORGenerator out =
      (CBORGenerator)
          Cbor.FACTORY.createGenerator(ObjectWriteContext.empty(), (OutputStream) bytes);
  private final boolean canonical;

  public CborWriter() {
    this(false);
  }

  CborWriter(boolean canonical) {
    this.canonical = canonical;
  }

  public byte[] finish() {
    out.close();
    return Arrays.copyOf(bytes.array, bytes.length);
  }

  /** Opens an array, which {@link #end} closes after so many items. */
  public CborWriter array(int size) {
    out.writeStartArray(null, size);
    return this;
  }

  public CborWriter end() {
    out.writeEndArray();
    return this;
  }

  /** An array of the first {@code count} numbers. */
  public CborWriter longs(long[] numbers, int count) {
    out.writeArray(numbers, 0, count);
    return this;
  }

  public CborWriter value(@Nullable Object value) {
    if (value instanceof String text) {
      text(text);
    } else if (value instanceof Long || value instanceof Integer) {
      out.writeNumber(((Number) value).longValue());
    } else if (value == null) {
      out.writeNull();
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else if (value instanceof Symbol symbol) {
      out.writeTag(Cbor.SYMBOL);
      text(symbol.name());
    } else if (value instanceof BigDecimal decimal) {
      decimal(canonical ? decimal.stripTrailingZeros() : decimal);
    } else if (value instanceof BigInteger integer) {
      integer(integer);
    } else if (value instanceof Bytes binary) {
      out.writeBinary(binary.toArray());
    } else if (value instanceof Instant instant) {
      instant(instant);
    } else if (value instanceof List<?> items) {
      items(items);
    } else if (value instanceof Set<?> members) {
      out.writeTag(Cbor.SET);
      items(sorted(members));
    } else if (value instanceof Map<?, ?> map) {
      map(map);
    } else {
      throw new IllegalArgumentException("a " + value.getClass().getName() + " is not a value");
    }
    return this;
  }

  private void text(String text) {
    if (isUnicode(text)) {
      byte[] utf8 = text.getBytes(UTF_8);
      out.writeUTF8String(utf8, 0, utf8.length);
    } else {
      ByteBuffer units = ByteBuffer.allocate(2 * text.length());
      units.asCharBuffer().put(text);
      out.writeTag(Cbor.NAMED);
      items(List.of(Cbor.UTF_16, Bytes.of(units.array())));
    }
  }

  private static boolean isUnicode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return text.codePoints().noneMatch(Text::isLoneSurrogate);
      }
    }
    return true;
  }

  private void decimal(BigDecimal decimal) {
    if (canonical && decimal.scale() <= 0) {
      integer(decimal.toBigInteger());
    } else {
      out.writeTag(Cbor.DECIMAL);
      items(List.of(-(long) decimal.scale(), decimal.unscaledValue()));
    }
  }

  private void integer(BigInteger integer) {
    boolean negative = integer.signum() < 0;
    BigInteger argument = negative ? integer.not() : integer;
    if (argument.bitLength() < Long.SIZE) {
      out.writeNumber(integer.longValue());
    } else if (argument.bitLength() == Long.SIZE) {
      out.writeNumberUnsigned(argument.longValue());
      if (negative) {
        // Jackson has no call for these, which differ from the unsigned in their first byte alone.
        out.flush();
        bytes.array[bytes.length - 1 - Long.BYTES] = NEGATIVE_OF_64_BITS;
      }
    } else {
      byte[] digits = argument.toByteArray();
      int padding = digits[0] == 0 ? 1 : 0;
      out.writeTag(negative ? Cbor.NEGATIVE_BIGNUM : Cbor.BIGNUM);
      out.writeBinary(digits, padding, digits.length - padding);
    }
  }

  private void instant(Instant instant) {
    long seconds = instant.getEpochSecond();
    int nanos = instant.getNano();
    out.writeTag(Cbor.INSTANT).writeStartObject(null, nanos == 0 ? 1 : 2);
    out.writePropertyId(1).writeNumber(seconds);
    if (nanos != 0) {
      out.writePropertyId(-9).writeNumber(nanos);
    }
    out.writeEndObject();
  }

  private void items(List<?> items) {
    array(items.size());
    items.forEach(this::value);
    end();
  }

  private void map(Map<?, ?> map) {
    if (map.keySet().stream().allMatch(key -> key instanceof String text && isUnicode(text))) {
      Map<SerializedString, @Nullable Object> byBytes = new TreeMap<>(CborWriter::compareKeys);
      map.forEach((key, value) -> byBytes.put(new SerializedString((String) key), value));
      out.writeStartObject(null, map.size());
      byBytes.forEach(
          (key, value) -> {
            out.writeName(key);
            value(value);
          });
      out.writeEndObject();
    } else {
      List<@Nullable Object> parts = Order.entries(map);
      parts.add(0, Cbor.MAP);
      out.writeTag(Cbor.NAMED);
      items(parts);
    }
  }

  /** The order of the keys' encodings, which begin with their length. */
  private static int compareKeys(SerializedString a, SerializedString b) {
    byte[] first = a.asUnquotedUTF8();
    byte[] second = b.asUnquotedUTF8();
    return first.length != second.length
        ? first.length - second.length
        : Arrays.compareUnsigned(first, second);
  }

  private static List<?> sorted(Collection<?> values) {
    List<?> sorted = new ArrayList<>(values);
    sorted.sort(Order::compare);
    return sorted;
  }
}
