package dev.linden.internal.engine;

import dev.linden.Filter;
import dev.linden.State;
import dev.linden.Tuple;
import dev.linden.internal.life.Fetch;
import dev.linden.internal.life.Item;
import dev.linden.internal.life.Lifecycle;
import dev.linden.internal.look.Browser;
import dev.linden.internal.store.Lane;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.thread.Threads;
import dev.linden.internal.write.Committer;
import dev.linden.internal.write.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Steps that are imposed from outside a claim: cancellations and redrives. */
final class Operator {

  private static final int BATCH = 500;

  private final Node node;
  private final Browser browser;
  private final String by;

  Operator(Node node, Browser browser, String by) {
    this.node = node;
    this.browser = browser;
    this.by = by;
  }

  long cancel(Filter filter) {
    return impose(
        filter,
        EnumSet.of(State.READY, State.DELAYED, State.CLAIMED, State.DEAD),
        item -> Lifecycle.cancel(item.last(), by, node.store.now()));
  }

  long redrive(Filter filter) {
    return impose(
        filter, EnumSet.of(State.DEAD), item -> Lifecycle.redrive(item, by, node.store.now()));
  }

  /** Records what is overdue for a tuple, if it can, and returns the tuple as it then stands. */
  Item sweep(Item item) {
    long now = node.store.now();
    List<StepRow> steps = Lifecycle.overdue(item, node.roster.wanted(), now);
    if (steps.isEmpty() || node.holds.renews(item.last(), now)) {
      return item;
    }
    Write write = Write.overdue(item, steps);
    node.appender.append(List.of(write), Lane.SIDE);
    return write.won()
        ? write.items().get(0)
        : Fetch.all(node.store, List.of(item.id())).getOrDefault(item.id(), item);
  }

  private long impose(Filter given, Set<State> possible, Function<Item, StepRow> rule) {
    State[] states =
        possible.stream()
            .filter(state -> given.states().isEmpty() || given.states().contains(state))
            .toArray(State[]::new);
    if (states.length == 0) {
      return 0;
    }
    Filter filter = given.in(states);
    long count = 0;
    // With data, since a redriven tuple goes straight to this node's takers.
    Supplier<@Nullable List<Item>> pages = browser.pages(filter, true);
    for (List<Item> page = pages.get(); page != null; page = pages.get()) {
      for (int from = 0; from < page.size(); from += BATCH) {
        count += impose(filter, page.subList(from, Math.min(page.size(), from + BATCH)), rule);
      }
    }
    return count;
  }

  /** Tries until each tuple has taken the step, or no longer passes the filter. */
  private long impose(Filter filter, Collection<Item> items, Function<Item, StepRow> rule) {
    long count = 0;
    long start = System.nanoTime();
    while (!items.isEmpty()) {
      List<Write> writes = writes(filter, items, rule);
      node.appender.append(writes, Lane.SIDE);
      List<UUID> open =
          writes.stream()
              .filter(write -> write.outcome() != Outcome.WON)
              .map(write -> write.items().get(0).id())
              .toList();
      count += writes.size() - open.size();
      if (writes.stream().anyMatch(write -> write.outcome() == Outcome.BUSY)) {
        if (System.nanoTime() - start > Committer.BUSY_PATIENCE) {
          throw Committer.stayedBusy();
        }
        Threads.pause(Committer.BUSY_PAUSE);
      }
      items = Fetch.all(node.store, open).values();
    }
    return count;
  }

  private List<Write> writes(Filter filter, Collection<Item> items, Function<Item, StepRow> rule) {
    long now = node.store.now();
    Predicate<Tuple> wanted = node.roster.wanted();
    List<Write> writes = new ArrayList<>();
    for (Item item : items) {
      Item current = Lifecycle.asOf(item, wanted, now);
      if (filter.accepts(current.entry(now))) {
        List<StepRow> steps = new ArrayList<>(Lifecycle.overdue(item, wanted, now));
        steps.add(rule.apply(current));
        writes.add(Write.steps(item, steps));
      }
    }
    return writes;
  }
}
