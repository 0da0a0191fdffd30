package dev.linden.internal.programs.syntax;

import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.programs.machine.Expression;
import dev.linden.internal.programs.machine.Let;
import dev.linden.internal.programs.machine.Node;
import dev.linden.internal.programs.machine.Place;
import dev.linden.internal.programs.machine.Recur;
import dev.linden.internal.programs.machine.Reference;
import dev.linden.internal.programs.machine.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Where the compiler stands.
 *
 * @param recur where a {@code recur} would go; null unless this is a tail position
 */
record Context(Enclosure function, Scope scope, Recur.@Nullable Target recur) {

  private static final int MAX_SLOTS = 2_000;

  Place place(Form form) {
    return new Place(function.code, form.line(), form.column(), scope);
  }

  /** The same scope, for a form whose value is still needed here. */
  Context inner() {
    return new Context(function, scope, null);
  }

  Context recurringTo(Recur.Target target) {
    return new Context(function, scope, target);
  }

  /** With the next slot under this name. */
  Context with(String name, Form form) {
    if (scope.size() >= MAX_SLOTS) {
      throw form.error("over the limit of " + MAX_SLOTS + " values in scope: split the form");
    }
    return new Context(function, scope.with(name), recur);
  }

  /** Puts a value in the next slot. */
  Let.Binding binding(Node value, Form form) {
    function.uses(scope.size() + 1);
    return new Let.Binding(place(form), scope.size(), value);
  }

  /** Whether a variable of this function, or of one around it, has the name. */
  boolean binds(String name) {
    return scope.slotOf(name) >= 0 || function.binds(name);
  }

  /** The variable of that name, which {@link #binds} has found. */
  Expression variable(Form name) {
    int slot = scope.slotOf(name.name());
    return slot >= 0
        ? new Reference.Local(place(name), slot)
        : function.variable(name, place(name));
  }
}
