package dev.linden.internal.programs.machine;

import org.jspecify.annotations.Nullable;

/** A piece of compiled code: what the machine's control points to. */
public abstract class Node {

  private final Place place;
  private final int number;

  /** The fuel for one step. */
  final int cost;

  /** {@code direct} are the expressions that a step may evaluate on the spot. */
  Node(Place place, Node... direct) {
    int sum = 1;
    for (Node part : direct) {
      sum += part instanceof Expression ? part.cost : 0;
    }
    this.cost = sum;
    this.place = place;
    this.number = place.code().nodes().size();
    place.code().nodes().add(this);
  }

  public final Place place() {
    return place;
  }

  public final int number() {
    return number;
  }

  /** Takes one step, and returns the node for the next; null if the machine is to stop. */
  abstract @Nullable Node step(Machine machine, @Nullable Object[] slots);

  /**
   * A frame of this node's has been given the value that it waited for.
   *
   * @return where to go on, or null to hand the value to the next frame
   */
  @Nullable Node resume(@Nullable Object value, @Nullable Object[] slots) {
    return null;
  }
}
