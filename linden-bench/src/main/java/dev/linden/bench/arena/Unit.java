package dev.linden.bench.arena;

/** What a figure counts. */
public enum Unit {
  JOBS_PER_SECOND("jobs/s"),
  MILLISECONDS("ms");

  final String symbol;

  Unit(String symbol) {
    this.symbol = symbol;
  }

  /** Higher is faster. */
  double speed(double figure) {
    return this == MILLISECONDS ? 1 / figure : figure;
  }
}
