package dev.linden.internal.rinda.drb;

import dev.linden.ClaimLostException;
import dev.linden.StoreException;
import dev.linden.Symbol;
import dev.linden.internal.rinda.marshal.MalformedException;
import dev.linden.internal.rinda.marshal.RubyObject;
import dev.linden.internal.rinda.regexp.RegexpException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An exception to raise in a client, or one that a client has raised. */
public final class RubyException extends RuntimeException {

  public static final String CONNECTION = "DRb::DRbConnError";

  private static final Logger LOG = LoggerFactory.getLogger(RubyException.class);

  private final transient @Nullable Object raised;

  public RubyException(String className, String message) {
    super(message, null, false, false);
    // A client fails on an exception whose backtrace is nil.
    this.raised =
        RubyObject.object(
            className, List.of(new Symbol("mesg"), message, new Symbol("bt"), List.of()));
  }

  RubyException(@Nullable Object raised) {
    super("the client raised an exception", null, false, false);
    this.raised = raised;
  }

  /** What a failure means to a client. */
  public static RubyException of(Throwable failure) {
    Throwable cause = unwrap(failure);
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof RubyException ruby) {
      return ruby;
    } else if (cause instanceof RegexpException) {
      return new RubyException("RegexpError", message);
    } else if (cause instanceof IllegalArgumentException || cause instanceof MalformedException) {
      return new RubyException("ArgumentError", message);
    } else if (cause instanceof StoreException) {
      return new RubyException("IOError", message);
    } else if (cause instanceof ClaimLostException || cause instanceof CancellationException) {
      return new RubyException("Rinda::RequestCanceledError", message);
    }
    LOG.error("a call from a Rinda client failed", cause);
    return new RubyException("RuntimeError", "the server failed, and its log says why");
  }

  public static Throwable unwrap(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  @Nullable Object raised() {
    return raised;
  }

  /** Whether this is how a block says {@code break}. */
  public boolean isBreak() {
    return raised instanceof RubyObject error
        && error.className().equals("LocalJumpError")
        && new Symbol("break").equals(error.get("@reason"));
  }

  @Nullable Object exitValue() {
    return raised instanceof RubyObject error ? error.get("@exit_value") : null;
  }
}
