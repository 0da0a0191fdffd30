package dev.linden.bench.trial;

import java.util.List;

/** Some figures of one kind, sorted. There is at least one. */
public record Sample(List<Double> values) {

  public Sample {
    values = values.stream().sorted().toList();
  }

  public double median() {
    return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
  }

  /** The least value that 99% do not exceed. */
  public double p99() {
    return values.get((int) ((99L * values.size() + 99) / 100) - 1);
  }

  public Figures summary() {
    return Figures.of("median", median()).with("p99", p99()).with("samples", (long) values.size());
  }
}
