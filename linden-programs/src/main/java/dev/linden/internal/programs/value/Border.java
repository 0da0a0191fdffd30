package dev.linden.internal.programs.value;

import dev.linden.Symbol;
import dev.linden.facts.Edn;
import dev.linden.internal.json.Json;
import dev.linden.internal.json.ValueJson;
import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Text;
import dev.linden.internal.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where values enter and leave a program. The keys of a JSON object are keywords inside; sets leave
 * as arrays.
 */
public final class Border {

  private Border() {}

  /** A value from Datalog, from the program's text or from Java. Keys stay as they are. */
  public static @Nullable Object adopt(@Nullable Object value, Fuel fuel) {
    return enter(value, false, fuel, 0);
  }

  /** Tags, data, or the like from Java. */
  public static @Nullable Object fromJson(@Nullable Object value, Fuel fuel) {
    return enter(value, true, fuel, 0);
  }

  public static @Nullable Object fromJsonText(String json, Fuel fuel) {
    fuel.reserve(32L * json.length());
    fuel.scan(json.length());
    // Java takes a time to read a number that grows with the square of its length.
    long digits = 0;
    for (int i = 0; i < json.length(); i++) {
      digits = Character.isDigit(json.charAt(i)) ? digits + 1 : 0;
      fuel.spend(digits / Limits.MAX_DIGITS);
    }
    return fromJson(Json.parse(json, ValueJson::readData), fuel);
  }

  private static @Nullable Object enter(
      @Nullable Object value, boolean json, Fuel fuel, int depth) {
    if (value instanceof String text) {
      fuel.makeText(text.length());
      return text;
    } else if (value instanceof Long || value instanceof Boolean) {
      return value;
    }
    Limits.depth(depth - 2);
    if (value instanceof Map<?, ?> map) {
      Object marked = json ? marked(map) : null;
      if (marked != null) {
        return marked;
      }
      Table table = Table.EMPTY;
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        Object key = json && entry.getKey() instanceof String s ? new Symbol(s) : entry.getKey();
        table =
            table.with(
                enter(key, json, fuel, depth + 1),
                enter(entry.getValue(), json, fuel, depth + 1),
                fuel);
      }
      return table;
    } else if (value instanceof Collection<?> items) {
      fuel.makeItems(items.size());
      List<@Nullable Object> list = new ArrayList<>(items.size());
      items.forEach(item -> list.add(enter(item, json, fuel, depth + 1)));
      return value instanceof Set ? Members.EMPTY.withAll(list, fuel) : list;
    }
    // Data may hold numbers that are too long for a tag. They pass through, if nothing is asked.
    Object scalar =
        value instanceof BigDecimal || value instanceof BigInteger ? value : Values.of(value);
    fuel.make(2 * Math.min(Walk.length(scalar), Limits.MAX_BYTES));
    return scalar;
  }

  /** The keyword, bytes or instant that an object in data spells, as it would in a tag. */
  private static @Nullable Object marked(Map<?, ?> object) {
    for (String marker : object.size() == 1 ? Values.MARKERS : Set.<String>of()) {
      if (object.get(marker) instanceof String text) {
        try {
          Object value = ValueJson.marked(marker, text);
          return value.toString().equals(text) ? value : null;
        } catch (IllegalArgumentException e) {
          return null; // Data is any JSON, so this is an object like another.
        }
      }
    }
    return null;
  }

  /** The value as JSON has it: lists, and maps whose keys are strings. */
  public static @Nullable Object toJson(@Nullable Object value, Fuel fuel) {
    Walk.toCopy(value, fuel);
    return leave(value, 0);
  }

  public static String toJsonText(@Nullable Object value, Fuel fuel) {
    Object json = toJson(value, fuel);
    return Json.write(out -> ValueJson.write(json, out));
  }

  private static @Nullable Object leave(@Nullable Object value, int depth) {
    if (value instanceof Map<?, ?> map) {
      Limits.depth(depth + 1);
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      map.forEach(
          (key, item) -> {
            String name =
                key instanceof Symbol || key instanceof String ? key.toString() : Edn.print(key);
            if (object.containsKey(name)) {
              throw new IllegalArgumentException(
                  "two keys of one map would both be " + Text.quoted(name) + " in JSON");
            }
            object.put(name, leave(item, depth + 1));
          });
      return object;
    } else if (value instanceof Collection<?> items) {
      Limits.depth(depth + 1);
      return items.stream().map(item -> leave(item, depth + 1)).toList();
    }
    return value;
  }
}
