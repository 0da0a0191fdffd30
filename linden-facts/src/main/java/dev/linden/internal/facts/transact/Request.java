package dev.linden.internal.facts.transact;

import dev.linden.facts.Hash;
import dev.linden.internal.facts.edn.EdnPrinter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A transaction as it is asked for.
 *
 * @param forms entity maps and lists, as EDN reads them
 * @param text the EDN that they were read from, if they were
 * @param by who asks
 * @param id makes a second request with the same id a repeat
 * @param at the only {@code t} that it may have; 0 for any
 * @param mayDate whether it may set its own instant
 */
public record Request(
    List<?> forms,
    @Nullable String text,
    @Nullable String by,
    @Nullable String id,
    long at,
    boolean mayDate) {

  public String edn() {
    return text == null ? EdnPrinter.print(forms) : text;
  }

  /** The hash of its forms. */
  public Hash digest() {
    return Hash.of(EdnPrinter.print(forms).getBytes(StandardCharsets.UTF_8));
  }

  /** Whether it may be sent again, and so must be recognised. */
  public boolean isRepeatable() {
    return id != null || at != 0;
  }
}
