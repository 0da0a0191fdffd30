package dev.linden.internal.programs.machine;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a node into a slot, and goes on. Whatever might suspend within a larger form is moved
 * out into one of these, so that a frame needs to hold nothing but slots.
 */
public final class Let extends Node {

  /** The slot for a value that is not kept. */
  public static final int NOWHERE = -1;

  /** A value for a slot, and the place before it is bound. */
  public record Binding(Place place, int slot, Node value) {}

  private final int slot;
  private final Node value;
  private final Node body;

  private Let(Binding binding, Node body) {
    super(binding.place, binding.value);
    this.slot = binding.slot;
    this.value = binding.value;
    this.body = body;
  }

  /** An expression, if all of the parts are. */
  public static Node of(List<Binding> bindings, Node body) {
    if (!bindings.isEmpty()
        && body instanceof Expression last
        && bindings.stream().allMatch(binding -> binding.value instanceof Expression)) {
      return direct(bindings, last);
    }
    Node node = body;
    for (int i = bindings.size() - 1; i >= 0; i--) {
      node = new Let(bindings.get(i), node);
    }
    return node;
  }

  private static Expression direct(List<Binding> bindings, Expression body) {
    int[] targets = bindings.stream().mapToInt(Binding::slot).toArray();
    Expression[] parts =
        Stream.concat(bindings.stream().map(Binding::value), Stream.of(body))
            .toArray(Expression[]::new);
    return new Expression(bindings.get(0).place, parts) {
      @Override
      @Nullable Object value(Machine machine, @Nullable Object[] slots) {
        for (int i = 0; i < targets.length; i++) {
          keep(parts[i].value(machine, slots), targets[i], slots);
        }
        return body.value(machine, slots);
      }
    };
  }

  private static void keep(@Nullable Object result, int slot, @Nullable Object[] slots) {
    if (slot != NOWHERE) {
      slots[slot] = result;
    }
  }

  @Override
  Node step(Machine machine, @Nullable Object[] slots) {
    if (value instanceof Expression direct) {
      return resume(direct.value(machine, slots), slots);
    }
    machine.push(this);
    return value;
  }

  @Override
  Node resume(@Nullable Object result, @Nullable Object[] slots) {
    keep(result, slot, slots);
    return body;
  }
}
