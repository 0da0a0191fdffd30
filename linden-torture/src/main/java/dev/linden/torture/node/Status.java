package dev.linden.torture.node;

import java.util.Optional;

/**
 * What a node says of itself, several times a second, as a line of its output.
 *
 * @param wallMillis what its wall clock shows
 */
public record Status(Phase phase, long operations, long wallMillis) {

  /** In the order in which a node goes through them. */
  public enum Phase {
    STARTING,
    WORKING,
    /** None of its clients will put again. */
    DRAINING
  }

  private static final String PREFIX = "status ";

  /** Empty for any other line. */
  public static Optional<Status> parse(String line) {
    String[] words = line.split(" ", -1);
    return line.startsWith(PREFIX)
        ? Optional.of(
            new Status(Phase.valueOf(words[1]), Long.parseLong(words[2]), Long.parseLong(words[3])))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return PREFIX + phase + " " + operations + " " + wallMillis;
  }
}
