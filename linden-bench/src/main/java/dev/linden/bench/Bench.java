package dev.linden.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Runs the rows that are named, or all, and prints a JSON line for each measurement. */
public final class Bench {

  private static final Map<String, Function<Arena, List<Measurement>>> ROWS = new LinkedHashMap<>();

  static {
    ROWS.put("1", Throughput::drain);
    ROWS.put("2", Throughput::put);
    ROWS.put("features", Bystanders::drain);
  }

  private Bench() {}

  /** The first argument is the folder in which the peers are installed. */
  public static void main(String[] args) {
    List<String> rows =
        args.length > 1 ? List.of(args).subList(1, args.length) : List.copyOf(ROWS.keySet());
    if (!ROWS.keySet().containsAll(rows)) {
      System.err.println("The rows are " + String.join(" ", ROWS.keySet()));
      System.exit(2);
    }
    try (Arena arena = new Arena(Path.of(args[0]))) {
      rows.forEach(
          row ->
              Objects.requireNonNull(ROWS.get(row))
                  .apply(arena)
                  .forEach(measurement -> System.out.println(measurement.json(row))));
    }
  }
}
