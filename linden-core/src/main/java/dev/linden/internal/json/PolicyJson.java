package dev.linden.internal.json;

import dev.linden.Policy;
import dev.linden.internal.value.Durations;
import dev.linden.internal.value.Text;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A tuple's options as JSON, in which those at their defaults are left out. */
public final class PolicyJson {

  /** The names that {@link #with} knows. */
  static final Set<String> OPTIONS =
      Set.of(
          "ttl",
          "ephemeral",
          "delay",
          "priority",
          "attempts",
          "backoff",
          "lease",
          "timeout",
          "key",
          "after",
          "prefer",
          "patience",
          "affinity",
          "trace");

  private PolicyJson() {}

  /** Reads what {@link #store} gave. */
  public static Policy restore(@Nullable String json) {
    Policy policy = Policy.DEFAULT;
    if (json != null && Json.parse(json, ValueJson::readTags) instanceof Map<?, ?> options) {
      for (Map.Entry<?, ?> option : options.entrySet()) {
        policy = with(policy, (String) option.getKey(), option.getValue());
      }
    }
    return policy;
  }

  /** Null if every option has its default. */
  public static @Nullable String store(Policy policy) {
    return policy.equals(Policy.DEFAULT)
        ? null
        : Json.write(out -> ValueJson.write(options(policy), out));
  }

  static Policy with(Policy policy, String option, @Nullable Object value) {
    Function<Object, Policy> setter =
        switch (option) {
          case "ttl" -> given -> policy.ttl(duration(option, given));
          case "ephemeral" -> given -> policy.ephemeral(truth(option, given));
          case "delay" -> given -> policy.delay(duration(option, given));
          case "priority" -> given -> policy.priority(integer(option, given));
          case "attempts" -> given -> policy.attempts(integer(option, given));
          case "backoff" -> given -> policy.backoff(duration(option, given));
          case "lease" -> given -> policy.lease(duration(option, given));
          case "timeout" -> given -> policy.timeout(duration(option, given));
          case "key" -> given -> policy.key(text(option, given));
          case "after" -> given -> policy.after(TemplateJson.of(given));
          case "prefer" -> given -> policy.prefer(texts(option, given));
          case "patience" -> given -> policy.patience(duration(option, given));
          case "affinity" -> given -> policy.affinity(text(option, given));
          case "trace" -> given -> policy.trace(fields(option, given));
          default ->
              throw new IllegalArgumentException(
                  "\""
                      + Text.brief(option)
                      + "\" is not a field of a tuple, which has tags, data, ttl, ephemeral, delay, priority, attempts, backoff, lease, timeout, key, after, prefer, patience, affinity and trace");
        };
    return value == null ? policy : setter.apply(value);
  }

  public static Map<String, Object> options(Policy policy) {
    Map<String, Object> options = new LinkedHashMap<>();
    BiConsumer<String, Function<Policy, @Nullable Object>> option =
        (name, getter) -> {
          Object value = getter.apply(policy);
          if (value != null && !value.equals(getter.apply(Policy.DEFAULT))) {
            options.put(
                name, value instanceof Duration duration ? Durations.format(duration) : value);
          }
        };
    option.accept("ttl", Policy::ttl);
    option.accept("ephemeral", Policy::ephemeral);
    option.accept("delay", Policy::delay);
    option.accept("priority", Policy::priority);
    option.accept("attempts", Policy::attempts);
    option.accept("backoff", Policy::backoff);
    option.accept("lease", Policy::lease);
    option.accept("timeout", Policy::timeout);
    option.accept("key", Policy::key);
    option.accept(
        "after", given -> given.after() == null ? null : TemplateJson.value(given.after()));
    option.accept("prefer", Policy::prefer);
    option.accept("patience", Policy::patience);
    option.accept("affinity", Policy::affinity);
    option.accept("trace", given -> new TreeMap<>(given.trace()));
    return options;
  }

  private static Duration duration(String option, Object value) {
    try {
      return Durations.parse(value.toString());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(option + ": " + e.getMessage(), e);
    }
  }

  private static int integer(String option, Object value) {
    if (value instanceof Long number && number == number.intValue()) {
      return number.intValue();
    }
    throw new IllegalArgumentException(
        option + " takes a whole number of 32 bits, not " + quoted(value));
  }

  private static boolean truth(String option, Object value) {
    if (value instanceof Boolean truth) {
      return truth;
    }
    throw new IllegalArgumentException(option + " takes true or false, not " + quoted(value));
  }

  /** A number is taken as its digits, since ids are often numbers. */
  private static String text(String option, @Nullable Object value) {
    if (value instanceof String || value instanceof Number) {
      return value.toString();
    }
    throw new IllegalArgumentException(option + " takes a string, not " + quoted(value));
  }

  private static List<String> texts(String option, Object value) {
    return value instanceof List<?> list
        ? list.stream().map(item -> text(option, item)).toList()
        : List.of(text(option, value));
  }

  private static Map<String, String> fields(String option, Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .collect(
              Collectors.toMap(
                  field -> (String) field.getKey(), field -> text(option, field.getValue())));
    }
    throw new IllegalArgumentException(
        option + " takes an object of strings, not " + quoted(value));
  }

  private static String quoted(@Nullable Object value) {
    return Text.brief(Json.write(out -> ValueJson.write(value, out)));
  }
}
