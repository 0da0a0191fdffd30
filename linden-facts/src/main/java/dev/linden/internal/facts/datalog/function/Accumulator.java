package dev.linden.internal.facts.datalog.function;

import org.jspecify.annotations.Nullable;

/** An aggregate of one group, part of the way through its values. */
public interface Accumulator {

  void add(@Nullable Object value);

  /** Is called once, after at least one value. */
  @Nullable Object result();
}
