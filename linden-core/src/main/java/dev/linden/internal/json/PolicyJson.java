package dev.linden.internal.json;

import dev.linden.Policy;
import dev.linden.internal.value.Durations;
import dev.linden.internal.value.Text;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A tuple's options as JSON, in which those at their defaults are left out. */
public final class PolicyJson {

  private PolicyJson() {}

  /** Reads what {@link #store} gave. */
  public static Policy restore(@Nullable String json) {
    Policy policy = Policy.DEFAULT;
    if (json != null && Json.parse(json, ValueJson::readData) instanceof Map<?, ?> options) {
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
          default ->
              throw new IllegalArgumentException(
                  "\""
                      + Text.brief(option)
                      + "\" is not a field of a tuple, which has tags, data, ttl, ephemeral, delay, priority, attempts, backoff, lease and timeout");
        };
    return value == null ? policy : setter.apply(value);
  }

  static Map<String, Object> options(Policy policy) {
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

  private static String quoted(Object value) {
    return Text.brief(Json.write(out -> ValueJson.write(value, out)));
  }
}
