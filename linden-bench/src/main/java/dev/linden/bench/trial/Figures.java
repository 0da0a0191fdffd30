package dev.linden.bench.trial;

import dev.linden.internal.json.Json;
import dev.linden.internal.json.ValueJson;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a task found, by name: a JSON object. Immutable. */
public record Figures(Map<String, @Nullable Object> values) {

  public static final Figures NONE = new Figures(Map.of());

  private static final MathContext DIGITS = new MathContext(4);

  public static Figures of(String name, Object value) {
    return NONE.with(name, value);
  }

  public static Figures parse(String json) {
    return of((Map<?, ?>) Objects.requireNonNull(Json.parse(json, ValueJson::readData)));
  }

  private static Figures of(Map<?, ?> object) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    object.forEach((name, value) -> values.put(name.toString(), value));
    return new Figures(values);
  }

  public Figures with(String name, @Nullable Object value) {
    Map<String, @Nullable Object> more = new LinkedHashMap<>(values);
    more.put(name, value);
    return new Figures(more);
  }

  public Figures with(Figures others) {
    Map<String, @Nullable Object> more = new LinkedHashMap<>(values);
    more.putAll(others.values);
    return new Figures(more);
  }

  public double number(String name) {
    return ((Number) get(name)).doubleValue();
  }

  public List<Double> numbers(String name) {
    return ((List<?>) get(name)).stream().map(item -> ((Number) item).doubleValue()).toList();
  }

  public String text(String name) {
    return (String) get(name);
  }

  /** With four significant digits in all that is not a whole number. */
  public Figures rounded() {
    Map<String, @Nullable Object> rounded = new LinkedHashMap<>();
    values.forEach((name, value) -> rounded.put(name, value == null ? null : round(value)));
    return new Figures(rounded);
  }

  public String json() {
    return Json.write(out -> ValueJson.write(values, out));
  }

  private Object get(String name) {
    return Objects.requireNonNull(values.get(name), () -> "no figure is named " + name);
  }

  private static Object round(Object value) {
    if (value instanceof Map<?, ?> object) {
      return of(object).rounded().values;
    } else if (value instanceof List<?> items) {
      return items.stream().map(Figures::round).toList();
    } else if (value instanceof Double || value instanceof BigDecimal) {
      BigDecimal rounded = new BigDecimal(value.toString(), DIGITS).stripTrailingZeros();
      return rounded.scale() > 0 ? rounded : rounded.setScale(0);
    }
    return value;
  }
}
