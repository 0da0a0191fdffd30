package dev.linden.bench.trial;

import dev.linden.Claim;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** Linden at its defaults, through its public API. */
public record LindenShelf(Space space) implements Shelf {

  public static void main(String[] args) {
    Dialogue.hold(new ShelfTasks(url -> new LindenShelf(Linden.open(url))));
  }

  @Override
  public void load(Stock stock) {
    space.load(
        IntStream.range(0, stock.count())
            .mapToObj(n -> Tuple.of("a", stock.a(n), "b", stock.b(n)).data(Map.of("n", n)))
            .iterator(),
        put -> {});
  }

  @Override
  public IntSupplier take(long a, long b) {
    Claim claim = space.tryTake(Template.of("a", a, "b", b)).orElseThrow();
    return () -> {
      claim.done();
      return LindenQueue.number(claim);
    };
  }

  @Override
  public int read(long a, long b) {
    return LindenQueue.number(space.tryRead(Template.of("a", a, "b", b)).orElseThrow());
  }

  @Override
  public void close() {
    space.close();
  }
}
