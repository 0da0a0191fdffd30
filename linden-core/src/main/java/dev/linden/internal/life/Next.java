package dev.linden.internal.life;

import dev.linden.Event;
import dev.linden.internal.store.StepRow;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Builds a step's successor, which keeps the attempt and the expiry unless told otherwise. */
final class Next {

  private final StepRow last;
  private final Event event;
  private final long at;
  private final @Nullable String by;
  private int attempt;
  private long due;
  private long expires;
  private long token;
  private long cutoff;
  private @Nullable String error;
  private List<UUID> produced = List.of();

  Next(StepRow last, Event event, long at, @Nullable String by) {
    this.last = last;
    this.event = event;
    this.at = at;
    this.by = by;
    this.attempt = last.attempt();
    this.expires = last.expires();
  }

  /** A step by a claim's holder. It keeps the token, by which a repeat is recognised. */
  static Next settling(StepRow claim, Event event, long at) {
    return new Next(claim, event, at, claim.by()).holding(claim.token(), 0, 0);
  }

  Next attempt(int attempt) {
    this.attempt = attempt;
    return this;
  }

  Next holding(long token, long leaseUntil, long cutoff) {
    this.token = token;
    this.due = leaseUntil;
    this.cutoff = cutoff;
    return this;
  }

  /** A wait that would outlast the time to live ends with it, so that the expiry is on time. */
  Next readyAfter(long wait) {
    this.due = wait == 0 ? 0 : expires == 0 ? at + wait : Math.min(at + wait, expires);
    return this;
  }

  Next expires(long expires) {
    this.expires = expires;
    return this;
  }

  Next error(String error) {
    this.error = error;
    return this;
  }

  Next producing(List<UUID> produced) {
    this.produced = produced;
    return this;
  }

  StepRow step() {
    return new StepRow(
        last.tuple(),
        last.slot(),
        last.number() + 1,
        event,
        at,
        by,
        attempt,
        due,
        expires,
        token,
        cutoff,
        error,
        produced);
  }
}
