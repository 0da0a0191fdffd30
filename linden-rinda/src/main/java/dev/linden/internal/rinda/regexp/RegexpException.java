package dev.linden.internal.rinda.regexp;

import dev.linden.internal.value.Text;

/** A regexp that cannot be run with Ruby's meaning in bounded time. */
public final class RegexpException extends IllegalArgumentException {

  public RegexpException(String source, String cause) {
    super(
        "Linden cannot match /"
            + Text.brief(source)
            + "/ as Ruby would: "
            + cause
            + ". Use a simpler regexp, or a wider template and filter in Ruby");
  }
}
