package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.step.Batching;
import dev.linden.internal.facts.datalog.step.Distinct;
import dev.linden.internal.facts.datalog.step.DistinctValue;
import dev.linden.internal.facts.datalog.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be proved about repeats among rows, so that they are looked for only where needed. */
final class Uniqueness {

  private record Dependency(List<Term> from, List<Term> to) {}

  private final List<Dependency> dependencies = new ArrayList<>();

  /** No two rows agree in all of these, unless {@link #repeats}. */
  private BitSet key = new BitSet();

  private boolean repeats;

  /** A variable whose equal values come together. */
  private @Nullable Term group;

  /** The steps that have since reordered the rows, each within its own batches. */
  private final List<Batching> batchings = new ArrayList<>(0);

  /** Takes note of the order in which a goal gives its rows, which counts if it runs only once. */
  void ascends(@Nullable Term order) {
    if (group == null && order != null && isDistinct(new BitSet())) {
      group = order;
    }
  }

  void reorderedBy(Batching batching) {
    batchings.add(batching);
  }

  void bind(BitSet variables) {
    key.or(variables);
  }

  void fixes(List<Term> from, List<Term> to) {
    dependencies.add(new Dependency(from, to));
  }

  void mayRepeat() {
    repeats = true;
  }

  boolean isDistinct(BitSet variables) {
    BitSet fixed = (BitSet) variables.clone();
    for (int known = -1; known < fixed.cardinality(); ) {
      known = fixed.cardinality();
      for (Dependency dependency : dependencies) {
        if (Term.allIn(dependency.from, fixed)) {
          dependency.to.forEach(term -> fixed.set(term.slot));
        }
      }
    }
    return !repeats && Bits.covers(fixed, key);
  }

  boolean isGroupedByOneOf(BitSet variables) {
    return group != null && variables.get(group.slot);
  }

  /** A step that drops repeats. If it may forget, some get through, and nothing is proved. */
  Step distinct(BitSet variables, int capacity, Meter meter) {
    int groupSlot = group != null && isGroupedByOneOf(variables) ? group.slot : -1;
    int[] slots =
        variables.stream().filter(slot -> slot != groupSlot || !batchings.isEmpty()).toArray();
    int changing = groupSlot;
    for (Batching batching : groupSlot < 0 ? List.<Batching>of() : batchings) {
      changing = batching.keepTogether(changing);
    }
    if (capacity == Integer.MAX_VALUE) {
      key = (BitSet) variables.clone();
      repeats = false;
    }
    if (slots.length == 1 && groupSlot < 0 && capacity == Integer.MAX_VALUE) {
      return new DistinctValue(slots[0], meter);
    }
    return new Distinct(slots, changing, capacity, meter);
  }
}
