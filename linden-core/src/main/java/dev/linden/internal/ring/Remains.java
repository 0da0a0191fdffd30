package dev.linden.internal.ring;

import dev.linden.Step;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.Layout;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.Scan;
import dev.linden.internal.store.Signature;
import dev.linden.internal.store.StepKey;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Stored;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A page of what only the oldest slot holds, once it is drained. A tuple or a step belongs to the
 * newest slot that has a copy of it, so over all slots each comes once. The newer slots are read
 * too, since only their steps tell which tuples were carried there.
 *
 * @param end where the next page starts; {@link Position#END} after the last
 */
record Remains(List<Remnant> remnants, Position end) {

  private static final int TUPLES = 500;
  private static final int STEPS = 1_000;

  static Remains of(Store store, Layout.Slot slot, Position after, boolean withData) {
    Page page = store.scan(new Scan(Scan.Scope.ALL, Signature.NONE, after, 0, TUPLES, withData));
    Position end = page.end(Position.END);
    List<Stored> tuples = new ArrayList<>();
    List<StepKey> keys = new ArrayList<>();
    for (Stored stored : page.rows()) {
      tuples.add(stored);
      for (int number = 1; number < stored.last().number(); number++) {
        keys.add(new StepKey(stored.id(), number));
      }
      if (keys.size() >= STEPS) {
        end = stored.tuple().position();
        break;
      }
    }
    Map<UUID, List<StepRow>> steps =
        Stream.concat(store.steps(keys).stream(), tuples.stream().map(Stored::last))
            .sorted(Comparator.comparingInt(StepRow::number))
            .collect(Collectors.groupingBy(StepRow::tuple));
    List<Remnant> remnants =
        tuples.stream()
            .map(stored -> remnant(stored, steps.getOrDefault(stored.id(), List.of()), slot))
            .filter(remnant -> !remnant.steps().isEmpty())
            .toList();
    return new Remains(remnants, end);
  }

  /** The put is in every copy of a tuple, so it goes with the step that follows it. */
  private static Remnant remnant(Stored stored, List<StepRow> held, Layout.Slot slot) {
    boolean ended = stored.tuple().slot() == slot.number();
    Item item = ended ? Item.of(stored) : Item.unread(stored);
    List<Step> steps = new ArrayList<>();
    Instant followedAt = null;
    for (StepRow step : held) {
      if (step.slot() != slot.number()) {
        followedAt = Micros.toInstant(step.at());
        break;
      } else if (step.number() == 1) {
        steps.add(item.audit(stored.tuple().put()));
      }
      steps.add(item.audit(ended ? step : step.erased()));
    }
    return new Remnant(stored.id(), ended ? item.entry(slot.drainedAt()) : null, steps, followedAt);
  }
}
