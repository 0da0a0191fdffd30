package dev.linden.spring.internal.transaction;

import dev.linden.Event;
import dev.linden.Tuple;
import java.util.List;

/** Counts steps for the metrics, whose library may be missing. */
@FunctionalInterface
public interface StepCounter {

  /** The result counts them, and is run once they are committed. */
  Runnable counting(Event event, List<Tuple> tuples);
}
