package dev.linden.internal.rinda.value;

import dev.linden.Symbol;

/**
 * The keys of Ruby's hashes as the names that Linden's objects have. A string is itself, and the
 * symbol {@code :a} is {@code ":a"}. A string that starts with {@code $} or a colon gets a {@code
 * $} before it, which leaves {@code $=} free to mark any other key.
 */
final class Keys {

  static final String OTHER = "$=";

  private Keys() {}

  static String of(String text) {
    return isMarked(text, 0) ? "$" + text : text;
  }

  static String of(Symbol symbol) {
    return ":" + symbol.name();
  }

  /** A string or a symbol. */
  static Object key(String name) {
    if (name.startsWith(":")) {
      return new Symbol(name.substring(1));
    }
    return name.startsWith("$") && isMarked(name, 1) ? name.substring(1) : name;
  }

  private static boolean isMarked(String text, int at) {
    return text.startsWith("$", at) || text.startsWith(":", at);
  }
}
