package dev.linden.internal.desk;

import dev.linden.internal.facts.stream.Chains;

/** A stream's name, or the start of some names and then {@code *}. */
public record StreamPattern(String start, boolean isOpen) {
  public static final StreamPattern ALL = new StreamPattern("", true);

  public static StreamPattern parse(String text) {
    boolean isOpen = text.endsWith("*");
    String start = isOpen ? text.substring(0, text.length() - 1) : text;
    if (!(isOpen && start.isEmpty())) {
      Chains.checkName(start);
    }
    return new StreamPattern(start, isOpen);
  }

  /** Linden's own streams match only a pattern that spells out their prefix. */
  public boolean matches(String name) {
    return isOpen
        ? name.startsWith(start)
            && (start.startsWith(OwnFacts.RESERVED) || !name.startsWith(OwnFacts.RESERVED))
        : name.equals(start);
  }

  @Override
  public String toString() {
    return isOpen ? start + "*" : start;
  }
}
