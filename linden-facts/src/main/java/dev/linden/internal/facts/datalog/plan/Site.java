package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.memory.RowSet;
import dev.linden.internal.facts.datalog.memory.Rows;
import dev.linden.internal.facts.datalog.step.HashJoin;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.step.Target;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The place in a plan where a goal is compiled.
 *
 * @param live the variables that are needed after it
 * @param rest the goals after it
 * @param body the recursive rule that it is in, if it is in one
 */
record Site(
    Plan before,
    BitSet live,
    List<Goal> rest,
    Procedure.@Nullable Body body,
    Outline outline,
    Meter meter) {

  boolean knows(Term term) {
    return term.isIn(before.bound());
  }

  /** The same place, with other variables bound and needed. */
  Site given(BitSet bound, BitSet needed) {
    return new Site(Plan.start(bound), needed, rest, body, outline, meter);
  }

  /**
   * Where the parts of a match go.
   *
   * @param ensured the places that the step itself has matched
   */
  Target[] targets(List<Term> terms, IntPredicate ensured) {
    Target[] targets = new Target[terms.size()];
    for (int place = 0; place < targets.length; place++) {
      Term term = terms.get(place);
      if (knows(term)) {
        targets[place] = ensured.test(place) ? Target.NONE : new Target(term.slot, true);
      } else if (terms.indexOf(term) < place) {
        targets[place] = new Target(term.slot, true);
      } else {
        boolean needed = live.get(term.slot) || terms.lastIndexOf(term) > place;
        targets[place] = needed ? new Target(term.slot, false) : Target.NONE;
      }
    }
    return targets;
  }

  /** A join with what a step binds these terms to. It runs once, when the first row arrives. */
  Step joinOnce(List<Term> terms, Step step) {
    Rows rows = new RowSet(terms.size(), meter);
    int[] slots = Term.slots(terms);
    step.then(
        Step.of(
            row -> {
              rows.add(row, slots);
              return true;
            }));
    return join(
        terms,
        row -> {
          step.run(row.clone());
          return rows;
        });
  }

  /** A join with rows in memory, which have a column for each term. */
  Step join(List<Term> terms, Function<@Nullable Object[], Rows> rows) {
    int[] columns =
        IntStream.range(0, terms.size()).filter(place -> knows(terms.get(place))).toArray();
    int[] slots = Arrays.stream(columns).map(place -> terms.get(place).slot).toArray();
    return new HashJoin(rows, columns, slots, targets(terms, place -> true), meter);
  }
}
