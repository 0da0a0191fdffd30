package dev.linden.internal.take;

import dev.linden.internal.gate.Gate;
import dev.linden.internal.store.Position;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * The tuples of one desk that one gate holds back, by position alone. It is complete up to a point,
 * from which a scan can find the rest.
 */
final class Parking implements Runnable {

  final Gate gate;
  final NavigableSet<Position> positions = new TreeSet<>();

  /** There may be others from here on. */
  Position overflow = Position.END;

  /** Whether some are on their way back to the lineup. */
  boolean recalling;

  private final Consumer<Parking> onStir;

  Parking(Gate gate, Consumer<Parking> onStir) {
    this.gate = gate;
    gate.keep();
    this.onStir = onStir;
  }

  void add(Position position, int capacity) {
    if (overflow.isAfter(position) && positions.add(position) && positions.size() > capacity) {
      overflow = Objects.requireNonNull(positions.pollLast());
    }
  }

  boolean isEmpty() {
    return positions.isEmpty() && overflow.equals(Position.END) && !recalling;
  }

  /** Whether a tuple of this gate has to wait for an earlier one to come back. */
  boolean comesBefore(Position position) {
    return recalling || position.isAfter(positions.isEmpty() ? overflow : positions.first());
  }

  /** The gate may have opened. */
  @Override
  public void run() {
    onStir.accept(this);
  }
}
