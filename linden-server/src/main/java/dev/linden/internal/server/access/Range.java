package dev.linden.internal.server.access;

import dev.linden.Match;
import dev.linden.internal.value.Condition;
import dev.linden.internal.value.Order;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The values that a {@link Match} accepts for one tag. See {@link Overlap}. */
final class Range {

  private final Match match;
  private final List<Condition> conditions = new ArrayList<>();

  /** All of its values, if it lists them. */
  private final @Nullable List<@Nullable Object> listed;

  /** Whether it may tell 1 from 1.0, so that one value does not stand for all that equal it. */
  private final boolean seesSpelling;

  Range(Match match) {
    this.match = match;
    Map<String, @Nullable Object> operators = match.operators();
    seesSpelling = operators.toString().contains("$decimal=");
    operators.forEach((operator, operand) -> conditions.add(Condition.of(operator, operand)));
    if (seesSpelling) {
      listed = null;
    } else if (operators.containsKey("$eq")) {
      listed = accepted(Collections.singletonList(operators.get("$eq")));
    } else if (operators.get("$in") instanceof List<?> values) {
      listed = accepted(values);
    } else {
      listed = Boolean.FALSE.equals(operators.get("$exists")) ? new ArrayList<>() : null;
    }
  }

  /** Whether it is known to accept all that the other does. */
  boolean covers(Range other) {
    if (other.acceptsMissing() && !acceptsMissing()) {
      return false;
    } else if (other.listed != null && !seesSpelling) {
      return accepted(other.listed).size() == other.listed.size();
    }
    return conditions.stream()
        .allMatch(own -> other.conditions.stream().anyMatch(given -> implies(given, own)));
  }

  /** Whether it is known to accept nothing that the other does. */
  boolean excludes(Range other) {
    List<@Nullable Object> shared = shared(other);
    if (shared != null) {
      return shared.isEmpty() && !(acceptsMissing() && other.acceptsMissing());
    }
    return match.operators().get("$prefix") instanceof String own
        && other.match.operators().get("$prefix") instanceof String theirs
        && !own.startsWith(theirs)
        && !theirs.startsWith(own);
  }

  /** Empty if that would take one operator twice, as two different expressions do. */
  Optional<Match> and(Range other) {
    if (covers(other) || other.covers(this)) {
      return Optional.of(covers(other) ? other.match : match);
    }
    List<@Nullable Object> shared = shared(other);
    if (shared != null) {
      return Optional.of(among(shared));
    }
    Map<String, Condition> all = new LinkedHashMap<>();
    conditions.forEach(own -> all.put(own.operator(), own));
    for (Condition theirs : other.conditions) {
      Condition own = all.get(theirs.operator());
      if (own == null || implies(theirs, own)) {
        all.put(theirs.operator(), theirs);
      } else if (!implies(own, theirs)) {
        return Optional.empty();
      }
    }
    return all.values().stream()
        .map(condition -> Match.of(condition.operator(), condition.operand()))
        .reduce(Match::and);
  }

  /** Empty unless both list their values. */
  Optional<Match> or(Range other) {
    if (listed == null || other.listed == null || acceptsMissing() || other.acceptsMissing()) {
      return Optional.empty();
    }
    Set<@Nullable Object> values = new TreeSet<>(Order::compare);
    values.addAll(listed);
    values.addAll(other.listed);
    return Optional.of(among(values));
  }

  /** The values of both, if either lists its own. */
  private @Nullable List<@Nullable Object> shared(Range other) {
    if (seesSpelling || other.seesSpelling) {
      return null;
    } else if (listed != null) {
      return other.accepted(listed);
    }
    return other.listed == null ? null : accepted(other.listed);
  }

  private List<@Nullable Object> accepted(List<?> values) {
    List<@Nullable Object> accepted = new ArrayList<>();
    for (Object value : values) {
      if (conditions.stream().allMatch(condition -> condition.accepts(true, value))) {
        accepted.add(value);
      }
    }
    return accepted;
  }

  private boolean acceptsMissing() {
    return conditions.stream().allMatch(condition -> condition.accepts(false, null));
  }

  // One exact value goes into the template's mask, and a list does not.
  private static Match among(Collection<@Nullable Object> values) {
    return values.size() == 1 ? Match.equalTo(values.iterator().next()) : Match.in(values);
  }

  /** Whether a value that passes {@code given} is known to pass {@code wanted}. */
  private static boolean implies(Condition given, Condition wanted) {
    String operator = given.operator();
    if (operator.equals(wanted.operator()) && Order.equal(given.operand(), wanted.operand())) {
      return true;
    }
    boolean boundPasses = wanted.accepts(true, given.operand());
    boolean sameBound = Order.equal(given.operand(), wanted.operand());
    return switch (wanted.operator()) {
      case "$exists" -> boundPasses;
      case "$prefix" -> operator.equals("$prefix") && boundPasses;
      case "$gt", "$gte" ->
          operator.startsWith("$gt") && (boundPasses || (sameBound && operator.equals("$gt")));
      case "$lt", "$lte" ->
          operator.startsWith("$lt") && (boundPasses || (sameBound && operator.equals("$lt")));
      default -> false;
    };
  }
}
