package dev.linden.internal.rinda.value;

import dev.linden.Bytes;
import dev.linden.internal.rinda.marshal.RubyObject;
import dev.linden.internal.rinda.marshal.RubyObject.Form;
import dev.linden.internal.rinda.marshal.Times;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes Ruby's values of one tuple's tags. It walks them in the order that {@link Inbound} did. */
final class Outbound {

  private final Map<Long, @Nullable Object> notes;
  private long place;

  Outbound(Map<Long, @Nullable Object> notes) {
    this.notes = notes;
  }

  List<@Nullable Object> list(List<?> values) {
    List<@Nullable Object> items = new ArrayList<>(values.size());
    values.forEach(value -> items.add(value(value)));
    return items;
  }

  /** Keys and values, alternating. */
  List<@Nullable Object> pairs(Map<?, ?> map) {
    List<@Nullable Object> pairs = new ArrayList<>(2 * map.size());
    map.forEach(
        (key, value) -> {
          String name = (String) key;
          boolean isNoted = name.startsWith(Keys.OTHER) && notes.containsKey(place + 1);
          pairs.add(isNoted ? notes.get(++place) : value(Keys.key(name)));
          pairs.add(value(value));
        });
    return pairs;
  }

  private @Nullable Object value(@Nullable Object value) {
    Object note = notes.get(++place);
    if (note == null) {
      return plain(value);
    } else if (!(note instanceof RubyObject shell)
        || value instanceof Instant
        || Opaque.is(value)) {
      return note;
    } else if (value instanceof String text) {
      return shell.holding(text.getBytes(StandardCharsets.UTF_8), List.of());
    } else {
      RubyObject content = (RubyObject) Objects.requireNonNull(plain(value));
      return shell.holding(content.bytes(), content.items());
    }
  }

  private @Nullable Object plain(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return Double.parseDouble(decimal.toString());
    } else if (value instanceof Bytes bytes) {
      return RubyObject.binary(bytes.toArray());
    } else if (value instanceof Instant instant) {
      return Times.of(instant);
    } else if (value instanceof List<?> items) {
      return RubyObject.of(Form.ARRAY, list(items));
    } else if (value instanceof Map<?, ?> map) {
      return RubyObject.of(Form.HASH, pairs(map));
    }
    return value;
  }
}
