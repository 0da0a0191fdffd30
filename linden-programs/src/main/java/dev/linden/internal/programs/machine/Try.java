package dev.linden.internal.programs.machine;

import org.jspecify.annotations.Nullable;

/** Runs a body under a frame that catches what it throws. */
public final class Try extends Node {

  private final Node body;
  private final Node handler;

  /** The handler finds what was thrown in the next free slot. */
  public Try(Place place, Node body, Node handler) {
    super(place);
    this.body = body;
    this.handler = handler;
  }

  @Override
  Node step(Machine machine, @Nullable Object[] slots) {
    machine.push(this);
    return body;
  }

  Node handle(@Nullable Object thrown, @Nullable Object[] slots) {
    slots[place().scope().size()] = thrown;
    return handler;
  }
}
