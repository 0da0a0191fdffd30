package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.step.Batching;
import dev.linden.internal.facts.datalog.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The steps of a plan, linked. */
final class Chain {

  /** Past this many rows, merging them midway forgets rather than use more memory. */
  private static final int REMEMBERED = 100_000;

  private static final int WORTH_SORTING = 1_000;

  final Uniqueness uniqueness = new Uniqueness();
  private final Procedure.@Nullable Body body;
  private final Meter meter;
  private final Step start = Step.filter(row -> true);
  private Step last = start;

  /** Whether the goals from here on are run only to learn that they can be met. */
  private boolean probing;

  /** Only the outermost chain has them. */
  private @Nullable Terms terms;

  /** What the rows were last sorted by, in batches. */
  private @Nullable Term sorted;

  Chain(Procedure.@Nullable Body body, Meter meter) {
    this.body = body;
    this.meter = meter;
  }

  /**
   * The chain of the query itself. It runs once and is told of its end, so it can hold rows back.
   */
  static Chain outermost(Terms terms, Meter meter) {
    Chain chain = new Chain(null, meter);
    chain.terms = terms;
    return chain;
  }

  /** Tests whether a plan has any row. */
  static Predicate<@Nullable Object[]> probe(Plan plan, Outline outline, Meter meter) {
    Chain chain = new Chain(null, meter);
    chain.probing = true;
    Step first = chain.add(plan, new BitSet(), outline).end(Step.STOP);
    return row -> !first.run(row);
  }

  Chain add(Plan plan, BitSet wanted, Outline outline) {
    List<Plan> stages = plan.stages();
    List<Goal> goals = stages.stream().map(Plan::last).toList();
    BitSet[] live = new BitSet[goals.size()];
    for (int i = live.length - 1; i >= 0; i--) {
      live[i] = i == live.length - 1 ? wanted : Bits.union(live[i + 1], goals.get(i + 1).variables);
    }
    List<Goal> absorbed = new ArrayList<>();
    Step resume = null;
    for (int i = 0; i < live.length; i++) {
      Plan before = stages.get(i).previous();
      Goal goal = goals.get(i);
      batch(stages.get(i), live[i], outline);
      if (!probing
          && Bits.covers(before.bound(), wanted)
          && isWorthProbing(stages.subList(i, live.length))) {
        outline = outline.add(() -> "stop at the first match of");
        resume = beginProbe();
      }
      if (!absorbed.contains(goal)) {
        absorbed.addAll(goal.absorbs(before));
        add(
            stages.get(i),
            new Site(before, live[i], goals.subList(i + 1, live.length), body, outline, meter));
      }
      if (stages.get(i).narrows()) {
        narrow(stages.get(i), live[i], outline);
      }
    }
    last = resume == null ? last : resume;
    return this;
  }

  private boolean isWorthProbing(List<Plan> stages) {
    return stages.stream().anyMatch(stage -> !stage.last().isSingle(stage.previous().bound()))
        && stages.stream()
            .noneMatch(stage -> isRecursive(stage.last()) || scattered(stage) != null);
  }

  /** What to sort the rows by before a goal, lest each of them fetch a segment of its own. */
  private @Nullable Term scattered(Plan stage) {
    Plan before = stage.previous();
    Term key =
        terms == null || before.rows() < WORTH_SORTING
            ? null
            : stage.last().scatters(before.bound());
    return Objects.equals(key, sorted == null ? before.order() : sorted) ? null : key;
  }

  private void batch(Plan stage, BitSet live, Outline outline) {
    Term key = scattered(stage);
    if (key != null && terms != null && !probing) {
      outline.add(() -> "sort in batches by " + key.form);
      BitSet kept = Bits.both(stage.previous().bound(), Bits.union(live, stage.last().variables));
      Batching batching =
          new Batching(key.slot, kept.stream().toArray(), terms.variable(key.form).slot, meter);
      uniqueness.reorderedBy(batching);
      append(batching);
      sorted = key;
    }
  }

  private boolean isRecursive(Goal goal) {
    return body != null && goal.calls(body.procedure().fixpoint);
  }

  /** Sends what is appended into a probe, and returns the step after which the chain goes on. */
  private Step beginProbe() {
    Step probe = Step.filter(row -> true);
    Step resume = last.then(Step.filter(row -> !probe.run(row)));
    last = probe;
    probing = true;
    return resume;
  }

  private void add(Plan stage, Site site) {
    Goal goal = stage.last();
    Outline beneath =
        site.outline()
            .add(
                () ->
                    String.format(
                        Locale.ROOT,
                        "%s  %s, about %,.0f rows",
                        goal.form,
                        goal.method(site),
                        Math.ceil(stage.rows())));
    Step step =
        goal.compile(new Site(site.before(), site.live(), site.rest(), body, beneath, meter));
    BitSet fresh = Bits.minus(goal.variables, site.before().bound());
    if (!fresh.intersects(site.live())
        && !goal.isSingle(site.before().bound())
        && !isRecursive(goal)) {
      append(Step.filter(row -> !step.run(row)));
      return;
    }
    append(step);
    if (!probing) {
      uniqueness.ascends(goal.order(site));
      uniqueness.bind(fresh);
      goal.declare(uniqueness);
    }
  }

  private void narrow(Plan stage, BitSet live, Outline outline) {
    BitSet kept = Bits.both(stage.bound(), live);
    if (probing || !uniqueness.isDistinct(kept)) {
      outline.add(() -> "drop repeats");
      boolean exact = !probing && stage.rows() < REMEMBERED;
      append(uniqueness.distinct(kept, exact ? Integer.MAX_VALUE : REMEMBERED, meter));
    }
  }

  void append(Step step) {
    last = last.then(step);
  }

  /** The whole chain as one link of another. */
  Step asStep() {
    Step whole =
        new Step() {
          @Override
          public boolean run(@Nullable Object[] row) {
            return start.run(row);
          }
        };
    append(whole.exit());
    return whole;
  }

  /** Appends the last step, and returns the first. */
  Step end(Step step) {
    append(step);
    return start.following();
  }
}
