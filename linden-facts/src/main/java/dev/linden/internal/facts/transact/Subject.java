package dev.linden.internal.facts.transact;

import org.jspecify.annotations.Nullable;

/** An entity as a transaction speaks of it. Those that turn out to be the same are joined. */
final class Subject {

  /** What the transaction called it, if anything. */
  final @Nullable Object name;

  private Subject same = this;
  private long number;

  /** The number is 0 until it is known. */
  Subject(@Nullable Object name, long number) {
    this.name = name;
    this.number = number;
  }

  /** The one that stands for all that were joined. */
  Subject root() {
    Subject root = this;
    while (!root.same.equals(root)) {
      root.same = root.same.same;
      root = root.same;
    }
    return root;
  }

  long number() {
    return root().number;
  }

  void becomes(long entity) {
    root().number = entity;
  }

  /** At most one of the two has a number. */
  void join(Subject other) {
    long known = Math.max(number(), other.number());
    root().same = other.root();
    becomes(known);
  }
}
