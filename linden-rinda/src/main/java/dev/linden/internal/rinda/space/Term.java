package dev.linden.internal.rinda.space;

import dev.linden.internal.rinda.drb.Call;
import dev.linden.internal.rinda.drb.Dialer;
import dev.linden.internal.rinda.drb.Reference;
import dev.linden.internal.rinda.drb.RubyException;
import dev.linden.internal.rinda.marshal.RubyObject;
import dev.linden.internal.rinda.marshal.RubyObject.Form;
import dev.linden.internal.value.Limits;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What Rinda's {@code sec} argument comes to.
 *
 * @param length null for ever; zero for over already
 * @param renewer whom to ask for the next length when this one ends
 */
record Term(@Nullable Duration length, @Nullable Renewer renewer) {

  /** A client's object that answers {@code renew}, with who gave it. */
  record Renewer(Reference reference, InetAddress caller) {

    /** One that fails, or cannot be reached, has let its term end. */
    CompletableFuture<Term> ask(Dialer dialer) {
      return dialer
          .call(caller, reference, "renew")
          .thenApply(answer -> lasting(lengthOf(answer)))
          .exceptionally(failure -> OVER);
    }

    private Term lasting(@Nullable Duration length) {
      return length == null || length.isZero()
          ? new Term(length, null)
          : new Term(length.compareTo(SHORTEST_RENEWAL) < 0 ? SHORTEST_RENEWAL : length, this);
    }
  }

  static final Term OVER = new Term(Duration.ZERO, null);

  /** So that a renewer cannot keep the server spinning. */
  private static final Duration SHORTEST_RENEWAL = Duration.ofMillis(50);

  /** Longer is for ever. It leaves room under the limit of a ttl. */
  private static final Duration LONGEST = Limits.LONGEST.minusDays(1);

  static CompletableFuture<Term> of(@Nullable Object sec, Call call, Dialer dialer) {
    Reference reference = Reference.of(sec);
    return reference == null
        ? CompletableFuture.completedFuture(new Term(lengthOf(sec), null))
        : new Renewer(reference, call.caller()).ask(dialer);
  }

  static Term until(@Nullable Instant end, Instant now) {
    Duration left = Duration.between(now, end == null ? now : end);
    return left.isNegative() ? OVER : new Term(left.compareTo(LONGEST) > 0 ? null : left, null);
  }

  boolean isOver() {
    return length != null && length.isZero();
  }

  /** Null for never. */
  @Nullable Instant end(Instant now) {
    return length == null ? null : now.plus(length);
  }

  private static @Nullable Duration lengthOf(@Nullable Object sec) {
    return sec == null ? null : ofSeconds(seconds(sec));
  }

  private static @Nullable Duration ofSeconds(double seconds) {
    if (Double.isNaN(seconds)) {
      throw new RubyException("FloatDomainError", "NaN");
    }
    return seconds > (double) LONGEST.toSeconds()
        ? null
        : Duration.ofNanos(Math.max(0, (long) (seconds * 1e9)));
  }

  /** Zero for what is no number. */
  private static double seconds(Object sec) {
    if (sec instanceof Number number) {
      return number.doubleValue();
    } else if (sec instanceof RubyObject rational
        && rational.is(Form.MARSHALLED, "Rational")
        && rational.items().get(0) instanceof RubyObject parts
        && parts.items().size() == 2
        && parts.items().get(0) instanceof Number above
        && parts.items().get(1) instanceof Number below) {
      return above.doubleValue() / below.doubleValue();
    } else if (sec instanceof RubyObject decimal && decimal.is(Form.DUMPED, "BigDecimal")) {
      return Double.parseDouble(decimal.toString().replaceFirst("^\\d+:", ""));
    }
    return 0;
  }
}
