package dev.linden.internal.facts.datalog.function;

import dev.linden.internal.facts.edn.Form;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Everything that a query may call, by name. Immutable. */
public record Registry(
    Map<String, Operator> operators, Map<String, Aggregates.Aggregate> aggregates) {

  public static final Registry STANDARD = standard();

  /** Datomic's users write these before the names that need none here. */
  private static final List<String> NAMESPACES =
      List.of("clojure.core/", "clojure.string/", "str/", "datomic.api/");

  private static Registry standard() {
    Map<String, Operator> all = new HashMap<>(Readers.ALL);
    Sign.addTo(all);
    Arithmetic.addTo(all);
    Strings.addTo(all);
    Regexes.addTo(all);
    Basics.addTo(all);
    return new Registry(Map.copyOf(all), Aggregates.PLAIN);
  }

  /** A regular expression is a string here, so only the way that it is written tells. */
  public static boolean replacesRegex(Form call) {
    return plain(call.get(0).name()).equals("replace")
        && call.size() == 4
        && call.get(2).size() > 0
        && plain(call.get(2).get(0).name()).equals("re-pattern");
  }

  public static String plain(String name) {
    for (String namespace : NAMESPACES) {
      if (name.startsWith(namespace)) {
        return name.substring(namespace.length());
      }
    }
    return name;
  }

  public Registry with(String name, Function<List<@Nullable Object>, @Nullable Object> function) {
    Operator.Body body =
        arguments -> Arguments.value(function.apply(Arrays.stream(arguments).toList()));
    return new Registry(plus(operators, name, new Operator(0, Operator.ANY, body)), aggregates);
  }

  public Registry withAggregate(
      String name, Function<List<@Nullable Object>, @Nullable Object> function) {
    return new Registry(
        operators,
        plus(
            aggregates, name, Aggregates.ofAll(values -> Arguments.value(function.apply(values)))));
  }

  private static <T> Map<String, T> plus(Map<String, T> known, String name, T added) {
    Map<String, T> all = new HashMap<>(known);
    if (all.put(plain(name), added) != null || name.equals("q") || name.equals("pull")) {
      throw new IllegalArgumentException(
          "the name " + name + " is taken: choose another, such as my/" + name);
    }
    return Map.copyOf(all);
  }

  /** The function that a call names, if it has the right number of arguments. */
  public Operator operator(Form call) {
    String name = call.get(0).name();
    Operator operator = operators.get(plain(name));
    if (operator == null) {
      throw call.error(
          "there is no function named " + name + ". These are known: " + names(operators));
    }
    int count = call.size() - 1;
    if (count < operator.fewest() || count > operator.most()) {
      boolean few = count < operator.fewest();
      String bound = operator.fewest() == operator.most() ? "" : few ? "at least " : "at most ";
      throw call.error(
          "%s takes %s%s arguments, not %s"
              .formatted(name, bound, few ? operator.fewest() : operator.most(), count));
    }
    return operator;
  }

  public Aggregates.Aggregate aggregate(Form call, String name, boolean counted) {
    Aggregates.Aggregate aggregate = (counted ? Aggregates.COUNTED : aggregates).get(name);
    if (aggregate == null) {
      throw call.error(
          "%s is no aggregate. These take a variable: %s. These take a number and a variable: %s"
              .formatted(call, names(aggregates), names(Aggregates.COUNTED)));
    }
    return aggregate;
  }

  private static String names(Map<String, ?> known) {
    return String.join(" ", new TreeSet<>(known.keySet()));
  }
}
