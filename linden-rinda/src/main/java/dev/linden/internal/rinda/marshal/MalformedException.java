package dev.linden.internal.rinda.marshal;

/** Bytes that are not what their format says. Input over a limit is told apart from this. */
public final class MalformedException extends RuntimeException {

  public MalformedException(String message) {
    super(message);
  }
}
