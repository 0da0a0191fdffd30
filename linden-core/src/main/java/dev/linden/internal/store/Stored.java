package dev.linden.internal.store;

import java.util.UUID;

/** A tuple and its last step, from the newest slot that holds it. */
public record Stored(TupleRow tuple, StepRow last) {

  public UUID id() {
    return tuple.id();
  }
}
