package dev.linden.internal.take;

import dev.linden.internal.gate.Gate;
import dev.linden.internal.gate.Gates;
import dev.linden.internal.gate.Passage;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.Position;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where one desk's tuples wait at closed gates, so that they do not fill its lineup and hide the
 * others. Guarded by the {@link Dispatcher}.
 */
final class Lot {

  /** Positions in all, though each gate keeps a few however many gates there are. */
  private static final int CAPACITY = 262_144;

  private static final int LEAST_EACH = 8;
  private static final int MOST_EACH = 4096;
  private static final int MOST_RECALLED = 1024;

  private final Runnable onStir;
  private final Map<Gate, Parking> parkings = new HashMap<>();

  /**
   * Those that hold tuples and are not known to be closed; and of those, the ones not yet tried.
   */
  private final Set<Parking> ajar = new LinkedHashSet<>();

  private final Set<Parking> stirred = new LinkedHashSet<>();
  private int recalls;
  private boolean pending;

  Lot(Runnable onStir) {
    this.onStir = onStir;
  }

  /** Has the desk told when the gate may have opened. */
  Parking listen(Gate gate, Gates gates, long now) {
    Parking parking = parkings.computeIfAbsent(gate, unused -> new Parking(gate, this::stir));
    gates.listen(gate, parking, now);
    return parking;
  }

  private void stir(Parking parking) {
    if (parking.isEmpty() || !parking.equals(parkings.get(parking.gate))) {
      drop(parking);
    } else {
      ajar.add(parking);
      stirred.add(parking);
    }
    onStir.run();
  }

  private void drop(Parking parking) {
    if (parkings.remove(parking.gate, parking)) {
      parking.gate.forget(parking);
    }
    ajar.remove(parking);
    stirred.remove(parking);
  }

  /** Whether an earlier tuple of that gate is parked. If so, it is to be recalled. */
  boolean hasEarlier(Gate gate, Item item) {
    Parking parking = parkings.get(gate);
    if (parking == null || !parking.comesBefore(item.row().position())) {
      return false;
    }
    ajar.add(parking);
    stirred.add(parking);
    return true;
  }

  void closed(Parking parking) {
    ajar.remove(parking);
    stirred.remove(parking);
  }

  void park(Parking parking, Position position) {
    parking.add(position, capacity());
    ajar.add(parking);
  }

  private int capacity() {
    return Math.max(LEAST_EACH, Math.min(MOST_EACH, CAPACITY / Math.max(1, parkings.size())));
  }

  /**
   * Chooses parked tuples to bring back: as many as their gates have room for.
   *
   * @param needed whether the lineup has too few, so that every gate that is ajar should be tried
   */
  @Nullable Recall recall(boolean needed, Passage passage, Gates gates, long now) {
    if (ajar.isEmpty()) {
      return null;
    }
    Recall recall = new Recall();
    for (Parking parking :
        (needed ? ajar : stirred)
            .stream()
                .filter(one -> !one.recalling && passage.hasRoomLeft(one.gate))
                .limit(MOST_RECALLED)
                .toList()) {
      stirred.remove(parking);
      int room = parking.gate.room(now);
      if (parking.isEmpty() || room == 0) {
        ajar.remove(parking);
        gates.listen(parking.gate, parking, now);
      } else if (recall.size() < MOST_RECALLED) {
        recall.add(parking, Math.min(room, MOST_RECALLED));
      }
    }
    if (recall.isEmpty()) {
      return needed
              && ajar.stream().anyMatch(one -> !one.recalling && passage.hasRoomLeft(one.gate))
          ? recall(true, passage, gates, now)
          : null;
    }
    recalls++;
    return recall;
  }

  void recalled() {
    recalls--;
    onStir.run();
  }

  boolean isRecalling() {
    return recalls > 0;
  }

  /** A waiter is held up until a gate is surveyed or tuples are recalled. */
  void pend() {
    pending = true;
  }

  /** Whether one has been since this was last asked. */
  boolean wasPending() {
    boolean was = pending;
    pending = false;
    return was;
  }

  void clear() {
    List.copyOf(parkings.values()).forEach(this::drop);
  }
}
