package dev.linden.internal.rinda.marshal;

import dev.linden.Symbol;
import dev.linden.internal.rinda.marshal.RubyObject.Form;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Marshal stream of what {@link MarshalReader} gives. It also takes a {@link String} for
 * a UTF-8 string, and a {@link List} for an array. Throws {@link IllegalArgumentException} past its
 * depth, and {@link IndexOutOfBoundsException} past the capacity of its buffer.
 */
public final class MarshalWriter {

  private static final List<@Nullable Object> IN_UTF_8 = List.of(new Symbol("E"), true);

  private final ByteBuf out;
  private final int maxDepth;
  private final Map<Object, Integer> symbols = new HashMap<>();
  private final Map<RubyObject, Integer> objects = new HashMap<>();
  private int count;
  private int depth;

  private MarshalWriter(ByteBuf out, int maxDepth) {
    this.out = out;
    this.maxDepth = maxDepth;
  }

  public static void write(@Nullable Object value, ByteBuf out) {
    write(value, out, MarshalReader.MAX_DEPTH);
  }

  private static void write(@Nullable Object value, ByteBuf out, int maxDepth) {
    new MarshalWriter(out.writeByte(4).writeByte(8), maxDepth).value(value);
  }

  /** For a value that is known to be of a modest size. */
  public static byte[] write(@Nullable Object value) {
    return write(value, Integer.MAX_VALUE, MarshalReader.MAX_DEPTH);
  }

  public static byte[] write(@Nullable Object value, int maxBytes, int maxDepth) {
    ByteBuf out = Unpooled.buffer(Math.min(64, maxBytes), maxBytes);
    write(value, out, maxDepth);
    return ByteBufUtil.getBytes(out);
  }

  private void value(@Nullable Object value) {
    if (++depth > maxDepth) {
      throw MarshalReader.tooDeep(maxDepth);
    }
    if (value == null) {
      out.writeByte('0');
    } else if (value instanceof Boolean truth) {
      out.writeByte(truth ? 'T' : 'F');
    } else if (value instanceof Number number) {
      number(number);
    } else if (value instanceof Symbol symbol) {
      symbol(symbol);
    } else if (value instanceof String text) {
      count++;
      out.writeByte('I');
      bytes('"', text.getBytes(StandardCharsets.UTF_8));
      pairs(IN_UTF_8);
    } else if (value instanceof List<?> items) {
      object(RubyObject.of(Form.ARRAY, Collections.unmodifiableList(items)));
    } else {
      object((RubyObject) value);
    }
    depth--;
  }

  private void number(Number number) {
    if (number instanceof Double real) {
      count++;
      bytes('f', Numbers.spell(real));
    } else if (!(number instanceof BigInteger) && Numbers.isShort(number.longValue())) {
      Numbers.writeShort(number.intValue(), out.writeByte('i'));
    } else {
      count++;
      BigInteger big =
          number instanceof BigInteger given ? given : BigInteger.valueOf(number.longValue());
      byte[] magnitude = Numbers.magnitude(big);
      out.writeByte('l').writeByte(big.signum() < 0 ? '-' : '+');
      Numbers.writeShort(magnitude.length / 2, out);
      out.writeBytes(magnitude);
    }
  }

  private void symbol(Symbol symbol) {
    if (isNew(symbol)) {
      byte[] name = symbol.name().getBytes(StandardCharsets.UTF_8);
      if (Strings.isAscii(name)) {
        bytes(':', name);
      } else {
        out.writeByte('I');
        bytes(':', name);
        pairs(IN_UTF_8);
      }
    }
  }

  /** If it is not, writes the link. */
  private boolean isNew(Object symbol) {
    Integer earlier = symbols.putIfAbsent(symbol, symbols.size());
    if (earlier != null) {
      Numbers.writeShort(earlier, out.writeByte(';'));
    }
    return earlier == null;
  }

  private void object(RubyObject object) {
    Integer earlier = objects.get(object);
    if (earlier != null) {
      Numbers.writeShort(earlier, out.writeByte('@'));
    } else if (object.form == Form.DUMPED) {
      whole(object);
      objects.put(object, count++);
    } else if (object.form != Form.SYMBOL) {
      objects.put(object, count++);
      whole(object);
    } else if (isNew(object)) {
      whole(object);
    }
  }

  private void whole(RubyObject object) {
    if (!object.variables.isEmpty()) {
      out.writeByte('I');
    }
    for (RubyObject.Wrapper wrapper : object.wrappers) {
      out.writeByte(wrapper.tag());
      value(wrapper.name());
    }
    out.writeByte(object.form.tag);
    if (object.className != null) {
      value(object.className);
    }
    switch (object.form) {
      case STRING, SYMBOL, CLASS, MODULE, DUMPED -> bytes(object.bytes);
      case REGEXP -> bytes(object.bytes).writeByte(object.options);
      case ARRAY -> {
        Numbers.writeShort(object.items.size(), out);
        object.items.forEach(this::value);
      }
      case HASH, HASH_WITH_DEFAULT, OBJECT, STRUCT -> pairs(object.items);
      case MARSHALLED, DATA -> object.items.forEach(this::value);
    }
    if (!object.variables.isEmpty()) {
      pairs(object.variables);
    }
  }

  private void pairs(List<@Nullable Object> alternating) {
    Numbers.writeShort(alternating.size() / 2, out);
    alternating.forEach(this::value);
  }

  private void bytes(char tag, byte[] bytes) {
    out.writeByte(tag);
    bytes(bytes);
  }

  private ByteBuf bytes(byte[] bytes) {
    Numbers.writeShort(bytes.length, out);
    return out.writeBytes(bytes);
  }
}
