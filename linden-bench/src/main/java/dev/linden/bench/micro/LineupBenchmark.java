package dev.linden.bench.micro;

import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.life.Item;
import dev.linden.internal.match.Lineup;
import dev.linden.internal.match.Matcher;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.TupleRow;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A tuple's way through a lineup, beside the lineups of other templates. */
public class LineupBenchmark extends Micro {

  private static final int TUPLES = 4_096;

  @Param({"0", "1000"})
  int otherTemplates;

  private final Matcher matcher = new Matcher(changed -> {});
  private final Lineup lineup = open(Template.of("kind", "send-invoice"));
  private final List<Item> items = IntStream.range(0, TUPLES).mapToObj(n -> item(n)).toList();

  @Setup
  public void openOthers() {
    IntStream.range(0, otherTemplates).forEach(n -> open(Template.of("replyTo", n)));
  }

  @Benchmark
  @OperationsPerInvocation(TUPLES)
  public void offerThenTakeFirst() {
    items.forEach(matcher::offer);
    for (int i = 0; i < TUPLES; i++) {
      Item first = lineup.items().iterator().next();
      matcher.supersede(first.id(), first.version() + 1);
    }
  }

  private Lineup open(Template template) {
    Lineup opened = matcher.open(template, true);
    matcher.endRefill(matcher.beginRefill(opened), List.of(), Position.END);
    return opened;
  }

  private static Item item(int number) {
    Tuple tuple = invoice(number);
    TupleRow row = row(number, tuple);
    return new Item(row, tuple, row.put());
  }
}
