package dev.linden.bench.peers;

import dev.linden.bench.arena.Program;
import dev.linden.bench.trial.Dialogue;
import dev.linden.bench.trial.Shelf;
import dev.linden.bench.trial.ShelfTasks;
import dev.linden.bench.trial.Sql;
import dev.linden.bench.trial.Stock;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/**
 * What one would write by hand: {@code jsonb}, a GIN index and {@code SKIP LOCKED}.
 *
 * @param settings the end of the names of its statements in {@code jsonb.sql}
 */
public record Jsonb(Sql sql, String settings) implements Shelf {

  public static final Entrant DEFAULTS = at("defaults", "defaults", "on");

  /** Best where matches are common: a scan of the table soon meets one. */
  public static final Entrant ANY_ORDER = at("any order", "tuned", "on");

  /** Best where they are rare, which the planner does not always see. */
  public static final Entrant INDEX_FORCED = at("any order, index forced", "tuned", "off");

  private static final int BATCH = 100_000;

  public static void main(String[] args) {
    Dialogue.hold(
        new ShelfTasks(
            url -> {
              Sql sql = new Sql(url, Jsonb.class, "jsonb.sql");
              sql.run("allowScans", args[1]);
              return new Jsonb(sql, args[0]);
            }));
  }

  private static Entrant at(String name, String settings, String scans) {
    return new Entrant("jsonb, " + name, Program.java(Jsonb.class, settings, scans));
  }

  @Override
  public void load(Stock stock) {
    sql.run("table");
    for (int first = 0; first < stock.count(); first += BATCH) {
      int[] numbers = IntStream.range(first, Math.min(stock.count(), first + BATCH)).toArray();
      sql.run(
          "load",
          numbers,
          IntStream.of(numbers).mapToLong(stock::a).toArray(),
          IntStream.of(numbers).mapToLong(stock::b).toArray());
    }
    sql.run("index " + settings);
    sql.run("vacuum");
  }

  @Override
  public IntSupplier take(long a, long b) {
    long id = sql.number("take " + settings, tags(a, b));
    return () -> (int) sql.number("done", id);
  }

  @Override
  public int read(long a, long b) {
    return (int) sql.number("read " + settings, tags(a, b));
  }

  private static String tags(long a, long b) {
    return "{\"a\":" + a + ",\"b\":" + b + "}";
  }

  @Override
  public void close() {
    sql.close();
  }
}
