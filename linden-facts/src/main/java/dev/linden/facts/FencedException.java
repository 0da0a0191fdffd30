package dev.linden.facts;

/** The stream, or the place in it, is another writer's. Nothing was written. */
public final class FencedException extends RuntimeException {

  public FencedException(String message) {
    super(message);
  }
}
