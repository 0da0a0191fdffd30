package dev.linden.internal.sql.postgres;

import static dev.linden.Event.DONE;
import static dev.linden.internal.sql.postgres.Moves.unfinished;
import static dev.linden.internal.store.Outcome.WON;
import static dev.linden.testkit.store.Rows.carry;
import static dev.linden.testkit.store.Rows.put;
import static dev.linden.testkit.store.Rows.step;
import static dev.linden.testkit.store.Rows.tuple;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.internal.store.Lane;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Stored;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RotationTest {

  private static final int TURNS = 12;

  @AutoClose final TestSpace space = new TestSpace();

  /** Each done puts the next tuple, so at every moment exactly one is unfinished. */
  @Test
  void whileTheRingTurnsAChainOfWorkIsNeverLostNorDoubled() throws Exception {
    Store worker = space.open();
    Store watcher = space.open();
    Store rotator = space.open();
    assertThat(worker.append(List.of(put(tuple(0))), Lane.MAIN)).containsExactly(WON);
    ExecutorService threads = Executors.newCachedThreadPool();
    Future<?> turning = threads.submit(() -> turn(rotator));
    Future<?> watching =
        threads.submit(
            () -> {
              while (!turning.isDone()) {
                assertThat(unfinished(watcher)).hasSize(1);
              }
            });
    threads.shutdown();

    int links = 0;
    while (!turning.isDone()) {
      List<TupleRow> open = unfinished(worker);
      assertThat(open).extracting(TupleRow::id).containsExactly(tuple(links).id());
      TupleRow next = tuple(links + 1).inSlot(worker.slot());
      Unit done = Unit.of(List.of(next), List.of(step(open.get(0), 1, DONE)));
      links += worker.append(List.of(done), Lane.MAIN).contains(WON) ? 1 : 0;
    }

    turning.get();
    watching.get();
    assertThat(links).isPositive();
    assertThat(space.number("select min(number) from $.slot")).isEqualTo(TURNS);
  }

  private static void turn(Store store) {
    for (int slot = 0; slot < TURNS; slot++) {
      while (!store.seal(slot)) {}
      while (!store.recycle(slot)) {
        for (TupleRow row : unfinished(store)) {
          if (row.slot() == slot) {
            store.append(List.of(carry(new Stored(row, row.put()), slot + 1)), Lane.MAIN);
          }
        }
      }
    }
  }
}
