package dev.linden;

import java.util.Locale;

/** What a step did to its tuple. */
public enum Event {
  PUT(0),
  TAKEN(1),
  EXTENDED(2),
  /** An attempt failed, and the tuple is ready again after its back-off. */
  FAILED(3),
  /** Given back, with the attempt refunded. */
  RELEASED(4),
  /** The claim's lease or timeout ran out. */
  LAPSED(5),
  /** It became a dead letter, and is kept until someone redrives or cancels it. */
  DEAD(6),
  REDRIVEN(7),
  /** It was given another time to live, while it waited. */
  RENEWED(8),
  DONE(16),
  /** Removed by Linda's plain take. */
  CONSUMED(17),
  EXPIRED(18),
  CANCELLED(19),
  /** Ended in its slot, and carried on in a newer one. */
  MOVED(20);

  private static final int FIRST_ENDING = 16;
  private static final Event[] ALL = values();

  private final int code;

  Event(int code) {
    this.code = code;
  }

  /** The number that is stored for it. Endings are 16 and up. */
  public int code() {
    return code;
  }

  public static Event ofCode(int code) {
    for (Event event : ALL) {
      if (event.code == code) {
        return event;
      }
    }
    throw new IllegalArgumentException("no event has the code " + code);
  }

  /** Whether no step can follow. */
  public boolean isEnding() {
    return code >= FIRST_ENDING;
  }

  /** Whether someone holds the tuple after it. */
  public boolean isClaim() {
    return this == TAKEN || this == EXTENDED;
  }

  /** The name in lower case, as in JSON. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
