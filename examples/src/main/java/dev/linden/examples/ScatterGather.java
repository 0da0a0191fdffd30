package dev.linden.examples;

import dev.linden.Claim;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The sum is delayed until every square is done. */
public final class ScatterGather {

  private ScatterGather() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      Template parts = Template.of("kind", "square");
      List<Tuple> batch = new ArrayList<>();
      IntStream.rangeClosed(1, 10).forEach(n -> batch.add(Tuple.of("kind", "square").data(n)));
      batch.add(Tuple.of("kind", "sum").after(parts));
      space.putAll(batch);

      space
          .worker("squarer")
          .threads(4)
          .on(
              parts,
              job -> {
                long n = job.dataAs(Long.class);
                job.put(Tuple.of("kind", "squared").data(n * n));
              })
          .start();

      Claim sum = space.take(Template.of("kind", "sum"));
      System.out.println(
          space
              .list(Template.of("kind", "squared"))
              .mapToLong(entry -> entry.dataAs(Long.class))
              .sum());
      sum.done();
    }
  }
}
