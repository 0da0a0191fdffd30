package dev.linden.cli.demo;

import dev.linden.Job;
import dev.linden.Kind;
import dev.linden.Space;
import dev.linden.Tag;
import dev.linden.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Three workers that know nothing of each other: a report is formatted, verified and delivered. */
final class Pipeline {

  @Kind("format")
  record Figures(@Tag String report, List<Integer> items, int total) {}

  @Kind("verify")
  record Draft(@Tag String report, String text) {}

  @Kind("deliver")
  record Approved(@Tag String report, String text) {}

  private Pipeline() {}

  static void putReports(Space space) {
    space.putAll(
        List.of(
            Tuple.of(new Figures("daily", List.of(12, 30), 42)),
            Tuple.of(new Figures("weekly", List.of(70, 85, 45), 200)),
            Tuple.of(new Figures("monthly", List.of(310, 280, 400), 1000)),
            Tuple.of(new Figures("yearly", List.of(5200, 6100), 11300))));
  }

  /** The workers run until the space is closed. */
  static void start(Space space) {
    space.worker("formatter-2").on(Figures.class, Pipeline::format).start();
    space.worker("verifier").on(Draft.class, Pipeline::verify).start();
    space.worker("courier").on(Approved.class, Pipeline::deliver).start();
  }

  private static void format(Figures figures, Job job) {
    String sum = figures.items.stream().map(String::valueOf).collect(Collectors.joining(" + "));
    Draft draft = new Draft(figures.report, sum + " = " + figures.total);
    job.put(Tuple.of(draft).attempts(3).backoff(Duration.ofMillis(100)));
  }

  private static void verify(Draft draft, Job job) {
    String[] sides = draft.text.split(" = ", 2);
    int sum = Stream.of(sides[0].split(" \\+ ")).mapToInt(Integer::parseInt).sum();
    if (sum == Integer.parseInt(sides[1])) {
      job.put(new Approved(draft.report, draft.text));
    } else {
      job.fail("the items add up to " + sum + ", not " + sides[1]);
    }
  }

  private static void deliver(Approved approved, Job job) {
    job.put(Tuple.of("kind", "delivered", "report", approved.report).data(approved.text));
  }
}
