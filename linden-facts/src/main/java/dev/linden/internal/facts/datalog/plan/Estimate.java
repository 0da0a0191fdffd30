package dev.linden.internal.facts.datalog.plan;

import org.jspecify.annotations.Nullable;

/**
 * What a goal is expected to do with each row that reaches it.
 *
 * @param rows how many it passes on
 * @param cost in units of roughly a nanosecond
 * @param order the term by which those rows ascend, if there is one
 */
record Estimate(double rows, double cost, @Nullable Term order) {

  Estimate(double rows, double cost) {
    this(rows, cost, null);
  }
}
