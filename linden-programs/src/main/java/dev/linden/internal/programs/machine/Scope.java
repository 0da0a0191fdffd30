package dev.linden.internal.programs.machine;

import org.jspecify.annotations.Nullable;

/**
 * The slots that are in use at some place in a function. They are allotted as on a stack, so those
 * in use are the first {@code size}. Slot 0 holds the function itself.
 *
 * @param name of the last slot; one that a program could not spell has a space in it
 */
public record Scope(String name, int size, @Nullable Scope outer) {

  public static final String HIDDEN = " ";
  public static final Scope EMPTY = new Scope(HIDDEN, 1, null);

  public Scope with(String next) {
    return new Scope(next, size + 1, this);
  }

  /** The innermost slot of that name, or -1. */
  public int slotOf(String wanted) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      if (scope.name.equals(wanted)) {
        return scope.size - 1;
      }
    }
    return -1;
  }
}
