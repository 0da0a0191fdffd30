package dev.linden.internal.store;

import dev.linden.Event;
import java.util.UUID;

/** A time at which a tuple must be looked at, if step {@code number} is still its last. */
public record Alarm(UUID tuple, int number, long at) {

  /**
   * When time alone changes the state that a step left: the end of its lease; else the end of its
   * delay, if that is after {@code since}; else the end of its time to live. 0 for never.
   */
  public static long time(Event event, long due, long expires, long since) {
    if (event.isEnding() || event == Event.DEAD) {
      return 0;
    }
    return event.isClaim() || due > since ? due : expires;
  }
}
