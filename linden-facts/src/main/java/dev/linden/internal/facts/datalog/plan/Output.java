package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.function.Aggregates;
import dev.linden.internal.facts.datalog.step.Grouping;
import dev.linden.internal.facts.datalog.step.Sorting;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.step.Target;
import dev.linden.internal.facts.datalog.step.Window;
import dev.linden.internal.facts.datalog.syntax.Element;
import dev.linden.internal.facts.datalog.syntax.Ordering;
import dev.linden.internal.facts.datalog.syntax.ParsedQuery;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.pull.Pull;
import dev.linden.internal.facts.pull.PullPattern;
import dev.linden.internal.facts.source.Lookups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What happens to the rows of {@code :where}: repeats, aggregates, order, limit and pull. */
final class Output {

  /** The aggregates whose results do not depend on how often a value comes. */
  private static final Set<String> IGNORE_REPEATS =
      Set.of("min", "max", "count-distinct", "distinct");

  /** The variables whose different combinations make the rows. */
  final BitSet wanted;

  private final Execution execution;
  private final ParsedQuery query;
  private final Scope scope;
  private final List<Element> elements;
  private final List<Term> variables = new ArrayList<>();

  /** For each element, the register of its value before any pull, and after. */
  private final int[] plain;

  private final int[] pulled;
  private final List<Step> pulls = new ArrayList<>();

  Output(Execution execution, ParsedQuery query, Scope scope) {
    this.execution = execution;
    this.query = query;
    this.scope = scope;
    this.elements = query.find().elements();
    this.plain = new int[elements.size()];
    this.pulled = new int[elements.size()];
    for (int i = 0; i < plain.length; i++) {
      Element element = elements.get(i);
      variables.add(scope.term(element.variable()));
      pulled[i] =
          element instanceof Element.Plain
              ? variables.get(i).slot
              : execution.terms.variable(element.form()).slot;
      plain[i] = element instanceof Element.Aggregated ? pulled[i] : variables.get(i).slot;
      if (element instanceof Element.Pulled pull) {
        pulls.add(pull(pull, variables.get(i), pulled[i]));
      }
    }
    variables.addAll(scope.terms(query.with()));
    this.wanted = Term.variables(variables);
  }

  private Step pull(Element.Pulled element, Term entity, int slot) {
    Form form = element.form();
    Object source =
        element.source() == null
            ? execution.inputs.home(entity, form)
            : scope.source(element.source(), form);
    if (!(source instanceof Lookups lookups)) {
      throw form.error("pull needs a database, and this source is a collection");
    }
    entity.useAsEntity(lookups, form);
    PullPattern pattern = execution.inputs.pattern(element.pattern());
    Pull pull = form.blame(() -> new Pull(lookups, execution.meter));
    Target target = new Target(slot, false);
    return Step.filter(
        row -> {
          Map<Object, Object> map = form.blame(() -> pull.apply(pattern, row[entity.slot]));
          return target.accept(map.isEmpty() ? null : map, row);
        });
  }

  void requireBound(BitSet bound) {
    for (Term variable : variables) {
      if (!variable.isIn(bound)) {
        throw variable.form.error("nothing in :where or :in binds " + variable.form);
      }
    }
  }

  /** The registers of a finished row. */
  int[] columns() {
    return pulled;
  }

  /**
   * Appends all but the last step.
   *
   * @param intoSet whether the rows are going into a set, if that is asked for
   * @return whether repeats are left for that set to drop
   */
  boolean appendTo(Chain chain, long limit, boolean intoSet, Outline outline) {
    List<Grouping.Column> aggregates = aggregates();
    boolean whole = query.offset() == 0 && limit == Long.MAX_VALUE;
    boolean areColumns = aggregates.isEmpty() && query.with().isEmpty();
    boolean repeats =
        !chain.uniqueness.isDistinct(wanted) && (aggregates.isEmpty() || !ignoresRepeats());
    boolean sortDrops = areColumns && !whole && !query.order().isEmpty();
    if (repeats && !sortDrops) {
      outline.add(() -> "drop repeats");
      if (intoSet
          && areColumns
          && whole
          && pulls.isEmpty()
          && query.order().isEmpty()
          && !chain.uniqueness.isGroupedByOneOf(wanted)) {
        return true;
      }
      chain.append(chain.uniqueness.distinct(wanted, Integer.MAX_VALUE, execution.meter));
    }
    if (!aggregates.isEmpty()) {
      outline.add(() -> "aggregate");
      int[] keys =
          IntStream.range(0, plain.length)
              .filter(i -> !(elements.get(i) instanceof Element.Aggregated))
              .map(i -> plain[i])
              .toArray();
      chain.append(new Grouping(keys, aggregates, execution.meter));
    }
    if (!query.order().isEmpty()) {
      outline.add(() -> "sort");
      chain.append(
          sorting(Math.min(limit, Long.MAX_VALUE - query.offset()) + query.offset(), sortDrops));
    }
    if (!whole) {
      outline.add(() -> "limit");
      chain.append(new Window(query.offset(), limit));
    }
    pulls.forEach(chain::append);
    return false;
  }

  private boolean ignoresRepeats() {
    return elements.stream()
        .allMatch(
            element ->
                !(element instanceof Element.Aggregated call)
                    || (call.arguments().isEmpty()
                        && IGNORE_REPEATS.contains(call.name())
                        && !countsRows(call)));
  }

  /**
   * Whether the rows of a group differ in this value alone, so that it need keep no set of them.
   */
  private boolean countsRows(Element.Aggregated call) {
    return call.name().equals("count-distinct")
        && query.with().isEmpty()
        && elements.stream()
            .allMatch(
                other ->
                    !(other instanceof Element.Aggregated)
                        || other.variable().name().equals(call.variable().name()));
  }

  private List<Grouping.Column> aggregates() {
    List<Grouping.Column> columns = new ArrayList<>();
    for (int i = 0; i < plain.length; i++) {
      if (elements.get(i) instanceof Element.Aggregated call) {
        Aggregates.Aggregate aggregate =
            execution.registry.aggregate(
                call.form(), countsRows(call) ? "count" : call.name(), !call.arguments().isEmpty());
        long count = call.arguments().isEmpty() ? 0 : count(call);
        columns.add(
            new Grouping.Column(
                call.form(),
                variables.get(i).slot,
                plain[i],
                () -> aggregate.start(count, execution.meter)));
      }
    }
    return columns;
  }

  private long count(Element.Aggregated call) {
    if (call.arguments().size() == 1
        && scope.term(call.arguments().get(0)).value instanceof Long count
        && count > 0) {
      return count;
    }
    throw call.form()
        .error("this takes a whole number from 1 and then a variable, as in (max 3 ?x)");
  }

  /** Ties are broken by the other columns, so that pages of one answer do not overlap. */
  private Step sorting(long limit, boolean dropsRepeats) {
    List<Ordering> order = query.order();
    int[] slots =
        IntStream.concat(order.stream().mapToInt(key -> plain[key.column()]), Arrays.stream(plain))
            .toArray();
    boolean[] descending = new boolean[slots.length];
    for (int i = 0; i < order.size(); i++) {
      descending[i] = order.get(i).descending();
    }
    return new Sorting(slots, descending, limit, dropsRepeats, execution.meter);
  }
}
