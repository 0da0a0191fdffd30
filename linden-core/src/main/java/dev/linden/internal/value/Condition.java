package dev.linden.internal.value;

import com.google.re2j.Pattern;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One operator of a template, with its operand. */
public final class Condition {

  private final String operator;
  private final @Nullable Object operand;
  private final Check check;

  private interface Check {
    boolean accepts(@Nullable Object value);
  }

  private Condition(String operator, @Nullable Object operand) {
    this.operator = operator;
    this.operand = operand;
    this.check =
        switch (operator) {
          case "$eq" -> value -> Order.equal(operand, value);
          case "$ne" -> value -> !Order.equal(operand, value);
          case "$in" -> among(operand(List.class, "an array"));
          case "$gt" -> ordered(sign -> sign > 0);
          case "$gte" -> ordered(sign -> sign >= 0);
          case "$lt" -> ordered(sign -> sign < 0);
          case "$lte" -> ordered(sign -> sign <= 0);
          case "$regex" -> containing(operand(String.class, "a string"));
          case "$prefix" -> startingWith(operand(String.class, "a string"));
          case "$type" -> ofType(operand(String.class, "a string"));
          case "$exists" -> always(operand(Boolean.class, "true or false"));
          default ->
              throw new IllegalArgumentException(
                  "\""
                      + Text.brief(operator)
                      + "\" is not an operator: use $eq, $ne, $in, $gt, $gte, $lt, $lte, $regex, $prefix, $type or $exists");
        };
  }

  public static Condition of(String operator, @Nullable Object operand) {
    return new Condition(operator, Values.of(operand));
  }

  public String operator() {
    return operator;
  }

  public @Nullable Object operand() {
    return operand;
  }

  public boolean accepts(boolean present, @Nullable Object value) {
    return present
        ? check.accepts(value)
        : operator.equals("$exists") && Boolean.FALSE.equals(operand);
  }

  private <T> T operand(Class<T> type, String wanted) {
    if (!type.isInstance(operand)) {
      throw new IllegalArgumentException(
          operator + " takes " + wanted + ", but was given the type " + Type.of(operand));
    }
    return type.cast(operand);
  }

  private Check ordered(IntPredicate sign) {
    return value -> Type.of(value) == Type.of(operand) && sign.test(Order.compare(value, operand));
  }

  private static Check among(List<?> values) {
    Set<@Nullable Object> sorted = new TreeSet<>(Order::compare);
    sorted.addAll(values);
    return sorted::contains;
  }

  private static Check containing(String expression) {
    Pattern pattern = Regex.compile(expression);
    return value -> value instanceof String text && pattern.matcher(text).find();
  }

  private static Check startingWith(String prefix) {
    return value -> value instanceof String text && text.startsWith(prefix);
  }

  private static Check always(boolean answer) {
    return value -> answer;
  }

  private static Check ofType(String name) {
    if (name.equals("integer")) {
      return value ->
          value instanceof Number && Order.decimal(value).stripTrailingZeros().scale() <= 0;
    }
    for (Type type : Type.values()) {
      if (type.toString().equals(name)) {
        return value -> Type.of(value) == type;
      }
    }
    throw new IllegalArgumentException(
        "\""
            + Text.brief(name)
            + "\" is not a $type: use integer or one of "
            + Arrays.toString(Type.values()));
  }
}
