package dev.linden.internal.programs.machine;

import static java.util.Objects.requireNonNull;

import dev.linden.Symbol;
import dev.linden.internal.programs.value.Expect;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.internal.programs.value.Lookup;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Calls whatever an expression gives. It pushes no frame, so every call in tail position is free.
 */
public final class Call extends Node {

  private final Expression function;
  private final Expression[] arguments;

  /** The function comes first. */
  public Call(Place place, Expression[] parts) {
    super(place, parts);
    this.function = parts[0];
    this.arguments = Arrays.copyOfRange(parts, 1, parts.length);
  }

  @Override
  @Nullable Node step(Machine machine, @Nullable Object[] slots) {
    Object callee = function.value(machine, slots);
    if (callee instanceof Closure closure) {
      Lambda.Arity arity = closure.lambda.accepting(arguments.length);
      if (arity != null && !arity.variadic()) {
        @Nullable Object[] fresh = new Object[arity.slots()];
        for (int i = 0; i < arguments.length; i++) {
          fresh[i + 1] = arguments[i].value(machine, slots);
        }
        return enter(machine, closure, arity, fresh);
      }
    }
    return call(machine, callee, Expression.values(arguments, machine, slots));
  }

  private @Nullable Node call(Machine machine, @Nullable Object callee, @Nullable Object[] given) {
    if (callee instanceof Builtin builtin) {
      return machine.give(builtin.call(this, given, machine.fuel));
    } else if (callee instanceof Closure closure) {
      Lambda.Arity arity = closure.lambda.accepting(given.length);
      if (arity == null) {
        throw Thrown.arity(this, closure, given.length);
      }
      return enter(machine, closure, arity, spread(arity, given, machine.fuel));
    } else if (callee instanceof Effect effect) {
      if (given.length < effect.least || given.length > effect.most) {
        throw Thrown.arity(this, effect, given.length);
      }
      return machine.ask(this, new Request(effect, Arrays.asList(given)));
    } else if (callee == Apply.FUNCTION) {
      return apply(machine, given);
    }
    return machine.give(lookUp(callee, given, machine.fuel));
  }

  private @Nullable Node apply(Machine machine, @Nullable Object[] given) {
    @Nullable Object[] all = given;
    do {
      all = (Object[]) requireNonNull(Apply.FLATTEN.call(this, all, machine.fuel));
      Object callee = all[0];
      all = Arrays.copyOfRange(all, 1, all.length);
      if (callee != Apply.FUNCTION) {
        return call(machine, callee, all);
      }
    } while (true);
  }

  private static @Nullable Object[] spread(
      Lambda.Arity arity, @Nullable Object[] given, Fuel fuel) {
    @Nullable Object[] fresh = new Object[arity.slots()];
    System.arraycopy(given, 0, fresh, 1, arity.fixed());
    if (given.length > arity.fixed()) {
      fuel.makeItems(given.length);
      fresh[arity.fixed() + 1] =
          Arrays.asList(Arrays.copyOfRange(given, arity.fixed(), given.length));
    }
    return fresh;
  }

  private Node enter(
      Machine machine, Closure closure, Lambda.Arity arity, @Nullable Object[] fresh) {
    if (closure.lambda.code().isLibrary() && !place().code().isLibrary()) {
      machine.push(this); // So that an error or a wait in there has a place in the program.
    }
    fresh[0] = closure;
    machine.enter(fresh);
    return arity.body();
  }

  /** Keywords and collections are functions that look something up. */
  private @Nullable Object lookUp(@Nullable Object callee, @Nullable Object[] given, Fuel fuel) {
    if (!(callee instanceof Symbol || callee instanceof Map || callee instanceof Collection)) {
      throw Thrown.error(this, Expect.brief(callee) + " is not a function");
    } else if (given.length < 1 || given.length > 2) {
      throw Thrown.error(this, Expect.brief(callee) + " takes one argument, and perhaps a default");
    }
    Object otherwise = given.length == 2 ? given[1] : null;
    try {
      return callee instanceof Symbol
          ? Lookup.get(given[0], callee, otherwise, fuel)
          : Lookup.get(callee, given[0], otherwise, fuel);
    } catch (IllegalArgumentException e) {
      throw Thrown.error(this, String.valueOf(e.getMessage()));
    }
  }
}
