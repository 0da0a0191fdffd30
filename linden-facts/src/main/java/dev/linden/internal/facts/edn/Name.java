package dev.linden.internal.facts.edn;

/** What EDN calls a symbol, such as {@code ?x} or {@code count}. It is syntax, not a value. */
public record Name(String text) {

  @Override
  public String toString() {
    return text;
  }
}
