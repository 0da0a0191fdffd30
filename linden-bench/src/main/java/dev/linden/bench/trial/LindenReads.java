package dev.linden.bench.trial;

import dev.linden.Entry;
import dev.linden.Linden;
import dev.linden.Match;
import dev.linden.Space;
import dev.linden.Symbol;
import dev.linden.Template;
import dev.linden.Tuple;
import java.time.Duration;
import java.util.stream.IntStream;

/**
 * Reads {@code [:person, number, name]} by its number, in memory: {@code read COUNT MILLISECONDS}.
 */
public final class LindenReads {

  private static final Symbol PERSON = new Symbol("person");

  private LindenReads() {}

  public static void main(String[] args) {
    Dialogue.hold(request -> read(request.number(0), Duration.ofMillis(request.number(1))));
  }

  private static Figures read(int count, Duration phase) {
    Stock stock = new Stock(count, count);
    try (Space space = Linden.open("mem:")) {
      load(space, count);
      return new Stopwatch(phase, Integer.MAX_VALUE)
          .measure(
              operation -> {
                int sought = stock.sought(operation);
                Entry found = space.read(Template.positional(PERSON, sought, Match.any()));
                return () -> {
                  if (!name(sought).equals(found.tuple().fields().get(2))) {
                    throw new IllegalStateException("sought " + sought + ", and found " + found);
                  }
                };
              });
    }
  }

  static void load(Space space, int count) {
    space.load(
        IntStream.range(0, count).mapToObj(n -> Tuple.positional(PERSON, n, name(n))).iterator(),
        put -> {});
  }

  private static String name(int number) {
    return "person " + number;
  }
}
