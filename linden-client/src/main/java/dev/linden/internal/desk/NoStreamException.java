package dev.linden.internal.desk;

import java.util.List;

/** A stream was asked for that has no transaction. */
public final class NoStreamException extends IllegalArgumentException {
  private static final int MOST_NAMED = 10;

  public NoStreamException(String message) {
    super(message);
  }

  static NoStreamException among(String wanted, List<String> streams) {
    String some = String.join(", ", streams.subList(0, Math.min(MOST_NAMED, streams.size())));
    String rest =
        streams.size() > MOST_NAMED ? ", and " + (streams.size() - MOST_NAMED) + " more" : "";
    return new NoStreamException(
        "there is no stream "
            + wanted
            + (streams.isEmpty()
                ? ": a stream begins with its first transaction"
                : ". There " + (streams.size() == 1 ? "is " : "are ") + some + rest));
  }
}
