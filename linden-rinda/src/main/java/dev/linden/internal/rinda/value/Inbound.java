package dev.linden.internal.rinda.value;

import dev.linden.Bytes;
import dev.linden.Symbol;
import dev.linden.internal.json.Json;
import dev.linden.internal.json.ValueJson;
import dev.linden.internal.rinda.drb.Reference;
import dev.linden.internal.rinda.marshal.RubyObject;
import dev.linden.internal.rinda.marshal.RubyObject.Form;
import dev.linden.internal.rinda.marshal.Strings;
import dev.linden.internal.rinda.marshal.Times;
import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Order;
import dev.linden.internal.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes Linden's values of the Ruby values in one tuple or template, so that those which Ruby holds
 * equal are equal. What that leaves out goes into {@link Notes}, by the place of the value in the
 * order of the walk.
 *
 * <p>A small stream of links can stand for a huge value, so the size is counted as it grows.
 */
final class Inbound {

  /** Beyond every float, and every integer that is not opaque. It reads back as an infinity. */
  private static final BigDecimal INFINITY = new BigDecimal("1e999");

  private static final int MAX_INTEGER_BITS = 3_318;
  private static final double EXACT_INTEGERS = 0x1p53;

  private final List<@Nullable Object> notes = new ArrayList<>();
  private int place;
  private long size;
  private boolean sawNaN;

  /** Places and notes, alternating. */
  List<@Nullable Object> notes() {
    return notes;
  }

  /** Whether there has been a NaN, which equals nothing. */
  boolean sawNaN() {
    return sawNaN;
  }

  @Nullable Object value(@Nullable Object ruby) {
    return value(ruby, 1);
  }

  private @Nullable Object value(@Nullable Object ruby, int depth) {
    place++;
    spend(1);
    if (ruby instanceof RubyObject object) {
      return object.isBare() ? object(object, depth) : opaque(object, depth);
    } else if (ruby instanceof Double real) {
      return real(real, depth);
    } else if (ruby instanceof BigInteger big) {
      spend(big.bitLength() / 4);
      return big.bitLength() > MAX_INTEGER_BITS ? opaque(big, depth) : big;
    } else if (ruby instanceof Symbol symbol) {
      spend(symbol.name().length());
    }
    return ruby;
  }

  private Object real(double real, int depth) {
    if (Double.isNaN(real)) {
      sawNaN = true;
      return opaque(real, depth);
    } else if (Double.isInfinite(real)) {
      return real > 0 ? INFINITY : INFINITY.negate();
    } else if (Double.compare(real, -0.0) == 0) {
      note(real);
    }
    // Ruby compares a large float with an integer exactly, and not by the digits that it prints.
    Object number = Math.abs(real) < EXACT_INTEGERS ? Values.of(real) : new BigDecimal(real);
    BigDecimal decimal = Order.decimal(Objects.requireNonNull(number));
    spend(decimal.precision());
    return decimal.scale() > 0 ? decimal : decimal.setScale(1);
  }

  private Object object(RubyObject object, int depth) {
    if (object.form() == Form.STRING) {
      return string(object, depth);
    } else if (object.form() == Form.ARRAY || object.isHash()) {
      Limits.depth(depth);
      if (object.form() == Form.HASH_WITH_DEFAULT || !object.variables().isEmpty()) {
        noteShell(object);
      }
      return object.isHash() ? map(object.items(), depth + 1) : list(object.items(), depth + 1);
    }
    Instant instant = Times.instant(object);
    if (instant == null) {
      return opaque(object, depth);
    }
    note(object);
    return instant;
  }

  private Object string(RubyObject string, int depth) {
    spend(string.bytes().length);
    String text = Strings.text(string);
    String encoding = Strings.encoding(string);
    if (text == null && !encoding.equals(Strings.BINARY)) {
      return opaque(string, depth);
    }
    boolean isUsual =
        text == null
            ? string.variables().isEmpty()
            : encoding.equals(Strings.UTF_8) && string.variables().size() == 2;
    if (!isUsual) {
      noteShell(string);
    }
    return text == null ? Bytes.of(string.bytes()) : text;
  }

  List<@Nullable Object> list(List<@Nullable Object> items, int depth) {
    List<@Nullable Object> list = new ArrayList<>(items.size());
    items.forEach(item -> list.add(value(item, depth)));
    return list;
  }

  Map<String, @Nullable Object> map(List<@Nullable Object> pairs, int depth) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < pairs.size(); i += 2) {
      String name = name(pairs.get(i), depth);
      // Ruby tells apart some keys whose bytes are the same.
      map.put(map.containsKey(name) ? name + "#" + i : name, value(pairs.get(i + 1), depth));
    }
    return map;
  }

  String name(@Nullable Object key, int depth) {
    if (key instanceof Symbol symbol) {
      value(symbol, depth);
      return Keys.of(symbol);
    } else if (key instanceof RubyObject string && string.isBare() && Strings.text(key) != null) {
      return Keys.of((String) Objects.requireNonNull(value(key, depth)));
    }
    place++;
    note(key);
    String name = Keys.OTHER + Json.write(out -> ValueJson.write(aside(key, depth), out));
    spend(name.length());
    return name;
  }

  private Object opaque(Object ruby, int depth) {
    Limits.depth(depth);
    note(ruby);
    byte[] marshalled = Notes.marshal(ruby);
    spend(marshalled.length);
    Reference reference = Reference.of(ruby);
    return reference == null
        ? Opaque.of(ruby, marshalled)
        : Opaque.of(reference, aside(reference.id(), depth + 1));
  }

  /** A value that takes no place, because a note holds all of it. */
  private @Nullable Object aside(@Nullable Object ruby, int depth) {
    Inbound aside = new Inbound();
    aside.size = size;
    Object value = aside.value(ruby, depth);
    size = aside.size;
    return value;
  }

  private void noteShell(RubyObject object) {
    spend(object.variables().size());
    note(object.holding(new byte[0], List.of()));
  }

  private void note(@Nullable Object note) {
    notes.add((long) place);
    notes.add(note);
  }

  private void spend(long bytes) {
    size += bytes;
    Limits.size(size);
  }
}
