package dev.linden.internal.server.access;

import dev.linden.Match;
import dev.linden.Template;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Templates as sets of tuples. Every answer is exact or says that it does not know, so that a doubt
 * ends in a refusal and never in a wider right.
 */
final class Overlap {

  private Overlap() {}

  /** Whether every match of {@code inner} is known to match {@code outer}. */
  static boolean covers(Template outer, Template inner) {
    if (outer.shape() == Template.Shape.ANY) {
      return true;
    } else if (!haveOneShape(outer, inner)) {
      return false;
    }
    Map<String, Match> given = conditions(inner);
    for (Map.Entry<String, Match> wanted : conditions(outer).entrySet()) {
      Match match = given.get(wanted.getKey());
      if (match == null || !new Range(wanted.getValue()).covers(new Range(match))) {
        return false;
      }
    }
    return true;
  }

  /** Whether it is known that no tuple matches both. */
  static boolean isEmpty(Template a, Template b) {
    if (a.shape() == Template.Shape.ANY || b.shape() == Template.Shape.ANY) {
      return false;
    }
    Map<String, Match> others = conditions(b);
    return !haveOneShape(a, b)
        || conditions(a).entrySet().stream()
            .anyMatch(
                own -> {
                  Match other = others.get(own.getKey());
                  return other != null && new Range(own.getValue()).excludes(new Range(other));
                });
  }

  /** One template for the matches of {@code wanted} that match any of the others. */
  static Optional<Template> ofAny(List<Template> others, Template wanted) {
    List<Template> parts = new ArrayList<>();
    for (Template other : others) {
      if (!isEmpty(other, wanted)) {
        Optional<Template> part = both(wanted, other);
        if (part.isEmpty()) {
          return part;
        }
        absorb(part.get(), parts);
      }
    }
    return parts.size() == 1 ? Optional.of(parts.get(0)) : Optional.empty();
  }

  private static void absorb(Template part, List<Template> parts) {
    for (int i = 0; i < parts.size(); i++) {
      Optional<Template> joined = either(parts.get(i), part);
      if (joined.isPresent()) {
        parts.remove(i);
        absorb(joined.get(), parts);
        return;
      }
    }
    parts.add(part);
  }

  private static Optional<Template> both(Template a, Template b) {
    if (covers(a, b) || covers(b, a)) {
      return Optional.of(covers(b, a) ? a : b);
    }
    Map<String, Match> all = new LinkedHashMap<>(conditions(a));
    for (Map.Entry<String, Match> other : conditions(b).entrySet()) {
      Match own = all.get(other.getKey());
      Optional<Match> match =
          own == null
              ? Optional.of(other.getValue())
              : new Range(own).and(new Range(other.getValue()));
      if (match.isEmpty()) {
        return Optional.empty();
      }
      all.put(other.getKey(), match.get());
    }
    return Optional.of(like(a, all));
  }

  /** Two templates make one if they differ only in which values they list for one tag. */
  private static Optional<Template> either(Template a, Template b) {
    if (covers(a, b) || covers(b, a)) {
      return Optional.of(covers(a, b) ? a : b);
    }
    Map<String, Match> others = conditions(b);
    if (!haveOneShape(a, b) || !conditions(a).keySet().equals(others.keySet())) {
      return Optional.empty();
    }
    Map<String, Match> all = new LinkedHashMap<>(conditions(a));
    int differences = 0;
    for (Map.Entry<String, Match> own : all.entrySet()) {
      Range range = new Range(own.getValue());
      Range other = new Range(Objects.requireNonNull(others.get(own.getKey())));
      if (!range.covers(other) || !other.covers(range)) {
        Optional<Match> match = range.or(other);
        if (match.isEmpty() || ++differences > 1) {
          return Optional.empty();
        }
        own.setValue(match.get());
      }
    }
    return Optional.of(like(a, all));
  }

  private static boolean haveOneShape(Template a, Template b) {
    return a.shape() == b.shape() && a.fields().size() == b.fields().size();
  }

  /** By name, or in order and by position. */
  private static Map<String, Match> conditions(Template template) {
    if (template.shape() != Template.Shape.POSITIONAL) {
      return template.tags();
    }
    Map<String, Match> fields = new LinkedHashMap<>();
    template.fields().forEach(match -> fields.put(String.valueOf(fields.size()), match));
    return fields;
  }

  private static Template like(Template model, Map<String, Match> conditions) {
    return model.shape() == Template.Shape.POSITIONAL
        ? Template.positional(conditions.values().toArray())
        : Template.of(conditions);
  }
}
