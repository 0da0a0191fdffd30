package dev.linden.bench.trial;

import java.time.Duration;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** The tasks {@code load URL COUNT DISTINCT} and {@code take URL COUNT DISTINCT MILLISECONDS}. */
public record ShelfTasks(Function<String, Shelf> opener) implements Dialogue {

  @Override
  public Figures answer(Request request) {
    Stock stock = new Stock(request.number(1), request.number(2));
    try (Shelf shelf = opener.apply(request.text(0))) {
      return switch (request.task()) {
        case "load" -> {
          shelf.load(stock);
          yield Figures.NONE;
        }
        case "take" -> take(shelf, stock, Duration.ofMillis(request.number(3)));
        default -> throw request.unknown();
      };
    }
  }

  /** Also gives {@code read}: the median time to find a match without claiming it. */
  static Figures take(Shelf shelf, Stock stock, Duration phase) {
    // So that most of the stock stays, and every search has a match.
    Stopwatch stopwatch = new Stopwatch(phase, stock.count() / 20);
    BitSet taken = new BitSet();
    Figures takes =
        stopwatch.measure(
            operation -> {
              int sought = stock.sought(operation);
              IntSupplier claim = shelf.take(stock.a(sought), stock.b(sought));
              return () -> {
                int found = claim.getAsInt();
                stock.expectAlike(sought, found);
                if (taken.get(found)) {
                  throw new IllegalStateException("tuple " + found + " was taken twice");
                }
                taken.set(found);
              };
            });
    return takes.with(
        "read",
        stopwatch.median(
            operation -> {
              int sought = stock.sought(operation);
              int found = shelf.read(stock.a(sought), stock.b(sought));
              return () -> stock.expectAlike(sought, found);
            }));
  }
}
