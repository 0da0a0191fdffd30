package dev.linden.bench.trial;

import dev.linden.Event;
import dev.linden.internal.store.ForwardingStore;
import dev.linden.internal.store.Lane;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Counts the claims that a node sends to its store, by whether they won. */
final class ClaimCounter extends ForwardingStore {

  final LongAdder won = new LongAdder();
  final LongAdder lost = new LongAdder();

  ClaimCounter(Store store) {
    super(store);
  }

  @Override
  public List<Outcome> append(List<Unit> units, Lane lane) {
    List<Outcome> outcomes = super.append(units, lane);
    for (int i = 0; i < units.size(); i++) {
      for (StepRow step : units.get(i).steps()) {
        if (step.event() == Event.TAKEN) {
          (outcomes.get(i) == Outcome.WON ? won : lost).increment();
        }
      }
    }
    return outcomes;
  }
}
