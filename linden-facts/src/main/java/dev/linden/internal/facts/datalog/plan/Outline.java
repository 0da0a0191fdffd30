package dev.linden.internal.facts.datalog.plan;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The text of an explanation, as indented lines. */
final class Outline {

  /** For a run that nobody wants explained. */
  static final Outline NONE = new Outline(null, 0);

  private final @Nullable StringBuilder text;
  private final int depth;

  private Outline(@Nullable StringBuilder text, int depth) {
    this.text = text;
    this.depth = depth;
  }

  static Outline into(StringBuilder text) {
    return new Outline(text, 0);
  }

  /** Returns where to add the lines beneath this one. */
  Outline add(Supplier<String> line) {
    if (text == null) {
      return this;
    }
    text.append("  ".repeat(depth)).append(line.get()).append('\n');
    return new Outline(text, depth + 1);
  }
}
