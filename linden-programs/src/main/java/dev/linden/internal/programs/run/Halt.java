package dev.linden.internal.programs.run;

import dev.linden.internal.programs.machine.Effect;
import dev.linden.internal.programs.stored.Kinds;
import dev.linden.internal.store.Micros;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Why a turn ends before its program does: the tuple that the continuation is to go in.
 *
 * @param until when a wait ends, in the store's microseconds; 0 for never
 */
record Halt(Map<String, Object> tags, Duration delay, long until) {

  /** It is stored, and any evaluator goes on at once. */
  static final Halt CHECKPOINT = runnable(Kinds.RUN, Duration.ZERO, 0);

  static Halt runnable(String next, Duration delay, long until) {
    return new Halt(Map.of("kind", Kinds.PROGRAM, Kinds.NEXT, next), delay, until);
  }

  static Halt waiting(Effect effect, Map<String, Object> on, long until) {
    Map<String, Object> tags = new HashMap<>(on);
    tags.put("kind", Kinds.WAITING);
    tags.put("effect", effect.toString());
    if (until != 0) {
      tags.put("until", Micros.toInstant(until));
    }
    return new Halt(tags, Duration.ZERO, until);
  }

  boolean waits() {
    return Kinds.WAITING.equals(tags.get("kind"));
  }

  boolean waitsTo(Effect effect) {
    return effect.toString().equals(tags.get("effect"));
  }
}
