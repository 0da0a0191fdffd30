package dev.linden.internal.facts.datalog.function;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Lookups;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Functions whose first arguments are a source and one of its entities. */
public final class Readers {

  static final Map<String, Operator> ALL =
      Map.of(
          "get-else", new Operator(4, 4, Readers::getElse),
          "get-some", new Operator(3, Operator.ANY, Readers::getSome),
          "missing?", new Operator(3, 3, given -> value(given, 2, true) == null));

  private Readers() {}

  public static boolean has(String name) {
    return ALL.containsKey(name);
  }

  private static Object getElse(@Nullable Object[] given) {
    if (given[3] == null) {
      throw new IllegalArgumentException("the default cannot be nil");
    }
    return Objects.requireNonNullElse(value(given, 2, false), given[3]);
  }

  /** The first of the attributes that the entity has, and its value. */
  private static @Nullable Object getSome(@Nullable Object[] given) {
    for (int place = 2; place < given.length; place++) {
      Object value = value(given, place, false);
      if (value != null) {
        return Arrays.asList(given[place], value);
      }
    }
    return null;
  }

  /** A probe asks only whether there is any value. */
  private static @Nullable Object value(@Nullable Object[] given, int place, boolean isProbe) {
    Lookups source = Arguments.as(Lookups.class, "a source", given[0]);
    // A history has many values, of which only one still holds.
    Lookups lookups = isProbe ? source : source.latest();
    Object name = given[place] instanceof Long number ? lookups.ident(number) : given[place];
    Attribute attribute = source.attribute(Arguments.as(Symbol.class, "an attribute", name));
    if (attribute != null && attribute.many() && !isProbe) {
      throw new IllegalArgumentException(
          ":" + name + " may have many values: use a pattern, or an or-join");
    }
    Long entity = source.entity(given[1]);
    return attribute == null || entity == null ? null : lookups.value(entity, attribute);
  }
}
