package dev.linden.internal.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Event;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.life.Item;
import dev.linden.internal.memory.MemoryDatabase;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Position;
import dev.linden.internal.write.Mint;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Answers that arrive late, in the orders that real threads only sometimes produce. */
class ViewTest {

  private final Matcher matcher = new Matcher(lineup -> {});
  private final View view = new View(matcher);
  private final Lineup lineup = matcher.open(Template.of("kind", "job"), true);
  private final Mint mint =
      new Mint(new MemoryDatabase(InstantSource.system()).connect(), tuple -> tuple);

  @Test
  void aScanDoesNotBringBackWhatWasTakenWhileItRan() {
    Item job = jobs(1, 0).get(0);
    View.Trip scan = view.begin();
    Refill refill = matcher.beginRefill(lineup);

    view.hear(List.of(new Change(job.id(), 0, 1, Event.CONSUMED, 0, 0, 0, null, false)), 1);
    view.refilled(scan, refill, List.of(job), Position.END, 1);

    assertThat(lineup.items()).isEmpty();
  }

  @Test
  void aScanDoesNotLoseWhatWasPutWhileItRan() {
    List<Item> jobs = jobs(2, 0);
    View.Trip scan = view.begin();
    Refill refill = matcher.beginRefill(lineup);

    view.learn(view.begin(), jobs.subList(1, 2), 1);
    view.refilled(scan, refill, jobs.subList(0, 1), Position.END, 1);

    assertThat(lineup.items()).containsExactlyElementsOf(jobs);
  }

  @Test
  void aWriteThatOutlastsAClearingIsCheckedAgain() {
    List<Item> jobs = jobs(1, 0);
    View.Trip write = view.begin();
    view.clear();
    view.refilled(view.begin(), matcher.beginRefill(lineup), List.of(), Position.END, 1);

    view.learn(write, jobs, 1);

    assertThat(lineup.items()).isEmpty();
    assertThat(view.agenda().ring(1)).containsExactly(jobs.get(0).id());
  }

  @Test
  void aLineupKeepsOnlyTheHeadOfALongBacklog() {
    view.refilled(view.begin(), matcher.beginRefill(lineup), List.of(), Position.END, 1);
    List<Item> jobs = jobs(3 * Lineup.CAPACITY, 0);

    view.learn(view.begin(), jobs, 1);

    assertThat(List.copyOf(lineup.items())).isEqualTo(jobs.subList(0, Lineup.CAPACITY));
    assertThat(lineup.isComplete()).isFalse();
  }

  @Test
  void largeTuplesAreBoundedByTheirBytes() {
    view.refilled(view.begin(), matcher.beginRefill(lineup), List.of(), Position.END, 1);

    view.learn(view.begin(), jobs(1000, 1_000_000), 1);

    assertThat(lineup.items().size()).isBetween(1, 34);
  }

  private List<Item> jobs(int count, int size) {
    return mint.mint(
        Collections.nCopies(count, Tuple.of("kind", "job").data("x".repeat(size))), "test", null);
  }
}
