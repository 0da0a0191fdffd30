package dev.linden.internal.facts.transact;

import dev.linden.facts.TransactionException;
import dev.linden.internal.facts.edn.EdnPrinter;
import dev.linden.internal.value.Text;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Why a transaction fails, on its way to being told with its place. */
final class Refusal extends RuntimeException {

  private @Nullable Place place;
  private boolean conflict;

  /** Each value takes the place of a {@code %s}, as brief EDN. */
  Refusal(String reason, @Nullable Object... values) {
    super(reason.formatted(Arrays.stream(values).map(Refusal::brief).toArray()));
  }

  static String brief(@Nullable Object value) {
    return Text.cut(EdnPrinter.print(value), 300);
  }

  /** The first place that it is given is the most exact, and is kept. */
  Refusal at(Place where) {
    place = place == null ? where : place;
    return this;
  }

  Refusal asConflict() {
    conflict = true;
    return this;
  }

  TransactionException told(Request request) {
    String where = place == null ? "" : place.in(request) + ": ";
    return new TransactionException(where + getMessage(), conflict);
  }
}
