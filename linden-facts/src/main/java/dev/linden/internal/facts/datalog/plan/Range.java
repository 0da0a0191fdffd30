package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.step.RangeScan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The comparisons that bound a pattern's value, and so can be left to the index. */
final class Range {

  private static final double SHARE_OF_ONE_END = 0.2;

  private final Term value;
  private final List<Comparison> bounds = new ArrayList<>();

  Range(Term value) {
    this.value = value;
  }

  /** Takes note of a comparison beside the pattern, if it is about this value. */
  boolean offer(Comparison comparison) {
    return comparison.orders(value) && bounds.add(comparison);
  }

  /** At most one for each end. */
  List<Comparison> usable(BitSet bound) {
    return bounds.isEmpty()
        ? bounds
        : Stream.of(find(false, bound), find(true, bound)).filter(Objects::nonNull).toList();
  }

  /** A variable is preferred: it tends to be the nearer bound. */
  private @Nullable Comparison find(boolean upper, BitSet bound) {
    Comparison found = null;
    for (Comparison comparison : bounds) {
      Term other = comparison.other(value);
      if (comparison.isUpperBoundOf(value) == upper
          && other.isIn(bound)
          && (found == null || !other.constant)) {
        found = comparison;
      }
    }
    return found;
  }

  RangeScan.@Nullable End end(boolean upper, BitSet bound) {
    Comparison comparison = find(upper, bound);
    return comparison == null
        ? null
        : new RangeScan.End(comparison.other(value).slot, comparison.sign.isInclusive());
  }

  @Nullable Object constant(boolean upper) {
    Comparison comparison = find(upper, new BitSet());
    return comparison == null ? null : comparison.other(value).value;
  }

  /** A guess at how much of the range is left by bounds that are not known until it is read. */
  double shareOfVariables(BitSet bound) {
    double share = 1;
    for (Comparison comparison : usable(bound)) {
      share *= comparison.other(value).constant ? 1 : SHARE_OF_ONE_END;
    }
    return share;
  }
}
