package dev.linden.internal.facts.space;

import dev.linden.Symbol;
import dev.linden.internal.facts.datalog.function.Sign;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Conditions that all hold on one way through a query. To leave one out only widens a demand. */
final class Conjunction {

  record Fact(Term entity, Symbol attribute, Term value) {}

  /** The term is on the left of the sign, unless it is mirrored. */
  record Comparison(Term term, Sign sign, Object constant, boolean isMirrored) {}

  final List<Fact> facts = new ArrayList<>();
  final List<Comparison> comparisons = new ArrayList<>();

  /** Entities that are read without anything being asked of them. */
  final List<Term> read = new ArrayList<>();

  Conjunction copy() {
    Conjunction copy = new Conjunction();
    copy.facts.addAll(facts);
    copy.comparisons.addAll(comparisons);
    copy.read.addAll(read);
    return copy;
  }

  /** Whether the term can have come from the space, as anything that is merely read can yield. */
  boolean mentions(Term term) {
    return !read.isEmpty()
        || facts.stream().anyMatch(fact -> fact.entity.equals(term) || fact.value.equals(term));
  }

  Stream<Fact> with(Symbol attribute) {
    return facts.stream().filter(fact -> fact.attribute.equals(attribute));
  }

  Set<Requirement> requirements(Term entity) {
    Set<Requirement> requirements = new HashSet<>();
    facts.stream().filter(f -> f.entity.equals(entity)).forEach(f -> requirements.add(asked(f)));
    if (entity.among != null && entity.among.stream().allMatch(ref -> id(ref) != null)) {
      Term ids = new Term(entity.among.stream().map(Conjunction::id).toList());
      requirements.add(new Requirement(Vocabulary.ID, ids.among, null, null));
    }
    return requirements;
  }

  private static @Nullable Object id(Object lookupRef) {
    return lookupRef instanceof List<?> pair
            && pair.size() == 2
            && Vocabulary.ID.equals(pair.get(0))
        ? pair.get(1)
        : null;
  }

  private Requirement asked(Fact fact) {
    if (Vocabulary.attribute(fact.attribute).ref()) {
      return new Requirement(fact.attribute, null, null, null);
    }
    NavigableSet<Object> among = fact.value.among;
    Object low = null;
    Object high = null;
    for (Comparison comparison : comparisons) {
      if (!comparison.term.equals(fact.value) || comparison.sign == Sign.UNEQUAL) {
        continue;
      }
      if (comparison.sign == Sign.EQUAL) {
        among = new Term(List.of(comparison.constant)).among;
      } else if (comparison.sign.isUpperBound() != comparison.isMirrored) {
        high = comparison.constant;
      } else {
        low = comparison.constant;
      }
    }
    return new Requirement(fact.attribute, among, low, high);
  }
}
