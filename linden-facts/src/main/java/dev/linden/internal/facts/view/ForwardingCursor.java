package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Cursor;

/** Stands where another cursor stands, for a subclass to say how it moves. */
public abstract class ForwardingCursor implements Cursor {

  protected abstract Cursor inner();

  @Override
  public long entity() {
    return inner().entity();
  }

  @Override
  public Symbol attribute() {
    return inner().attribute();
  }

  @Override
  public Object value() {
    return inner().value();
  }

  @Override
  public long t() {
    return inner().t();
  }

  @Override
  public long provenance() {
    return inner().provenance();
  }

  @Override
  public boolean added() {
    return inner().added();
  }
}
