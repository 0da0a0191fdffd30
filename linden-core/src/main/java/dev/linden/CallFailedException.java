package dev.linden;

/** The request of a {@link Space#call} will get no reply. The message says why. */
public final class CallFailedException extends RuntimeException {

  public CallFailedException(String message) {
    super(message);
  }
}
