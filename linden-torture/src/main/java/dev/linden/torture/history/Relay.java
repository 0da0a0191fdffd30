package dev.linden.torture.history;

import static java.util.Objects.requireNonNull;

import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Match;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.facts.Facts;
import dev.linden.programs.Program;
import java.util.ArrayList;
import java.util.List;

/**
 * The workload's program. One branch puts numbered tokens, a moment apart. Another takes each,
 * records it as a fact and puts a receipt; at the end it gathers the receipts.
 */
public final class Relay {

  public static final String STREAM = "torture";

  /** All that one program must leave behind, sorted. */
  public static final List<String> TRACES =
      List.of("fact 0", "fact 1", "fact 2", "result [0, 1, 2]");

  /** The tuples that are gone once every program has ended. */
  private static final List<Template> PASSING =
      List.of(Template.of("linden.step", Match.any()), Template.of("run", Match.any()));

  private Relay() {}

  public static Program program(long run) {
    String source =
        """
        (let [run %d
              feeder (eval (dotimes [i 3]
                             (sleep 50)
                             (put {:kind "token" :run run :i i} {:attempts 1000})))
              take-i (fn [kind wait] (get-in (take {:kind kind :run run} wait) [:tags :i]))]
          (dotimes [_ 3]
            (let [i (loop [] (or (take-i "token" "1s") (recur)))]
              (transact "%s" [{:run run :i i}])
              (put {:kind "receipt" :run run :i i} {:attempts 1000})))
          (deref feeder)
          [run (sort (repeatedly 3 #(take-i "receipt" nil)))])
        """;
    return Program.of(source.formatted(run, STREAM)).key("relay-" + run);
  }

  /** What the programs have left behind. A leftover without a run has the number 0. */
  public static List<Note.Trace> traces(Space space) {
    List<Note.Trace> traces = new ArrayList<>();
    space.list(Template.of("kind", "linden.result")).forEach(result -> traces.add(trace(result)));
    for (Template template : PASSING) {
      space
          .list(unfinished(template))
          .map(
              left -> new Note.Trace(left.tag("run") instanceof Long run ? run : 0, "left " + left))
          .forEach(traces::add);
    }
    try (Facts facts = Facts.on(space)) {
      facts.stream(STREAM)
          .database()
          .query("[:find ?run ?i ?e :where [?e :run ?run] [?e :i ?i]]")
          .rows()
          .forEach(
              row ->
                  traces.add(
                      new Note.Trace((Long) requireNonNull(row.get(0)), "fact " + row.get(1))));
    }
    return traces;
  }

  /** How many tuples the unfinished programs have in the space. */
  public static long underWay(Space space) {
    return PASSING.stream().map(Relay::unfinished).mapToLong(space::count).sum();
  }

  private static Filter unfinished(Template template) {
    return Filter.of(template).in(State.READY, State.DELAYED, State.CLAIMED, State.DEAD);
  }

  private static Note.Trace trace(Entry result) {
    return result.data() instanceof List<?> value && value.get(0) instanceof Long run
        ? new Note.Trace(run, "result " + value.get(1))
        : new Note.Trace(0, "left " + result);
  }
}
