package dev.linden.internal.gate;

import dev.linden.Template;
import dev.linden.internal.life.Fetch;
import dev.linden.internal.life.Item;
import dev.linden.internal.match.Signatures;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.Scan;
import dev.linden.internal.store.Signature;
import dev.linden.internal.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Asks the store how some gates stand. {@link Gates} begins and ends it; in between, it is read.
 */
public final class Survey {

  private static final int BLOCKERS_PAGE = 4096;
  private static final int HEAD_PAGE = 2;

  final List<Gate> gates;

  /** The steps that were heard of meanwhile, which the store's answers may not show. */
  final Map<UUID, Change> meanwhile = new HashMap<>();

  private final long now;
  private final Map<AfterGate, Set<UUID>> afters = new LinkedHashMap<>();
  private final Map<GroupGate, Position> groups = new LinkedHashMap<>();
  private final List<Runnable> findings = new ArrayList<>();

  Survey(List<Gate> gates, long now) {
    this.gates = gates;
    this.now = now;
    for (Gate gate : gates) {
      if (gate instanceof AfterGate after) {
        afters.put(after, new HashSet<>(after.asking));
        after.asking.clear();
      } else if (gate instanceof GroupGate group) {
        groups.put(group, group.surveyFrom(now));
      }
    }
  }

  /** Touches no gate's state, so it needs no lock. */
  public void read(Store store) {
    afters.forEach(
        (gate, asked) -> {
          List<UUID> blockers = blockers(store, gate.template);
          findings.add(() -> gate.surveyed(blockers, asked));
        });
    if (!groups.isEmpty()) {
      readGroups(store);
    }
  }

  void apply() {
    findings.forEach(Runnable::run);
  }

  private void readGroups(Store store) {
    Map<String, LogEntry> entries =
        store.latest(groups.keySet().stream().map(gate -> gate.log).toList());
    Map<GroupGate, GroupState> states = new LinkedHashMap<>();
    groups.keySet().forEach(gate -> states.put(gate, GroupState.of(entries.get(gate.log))));
    Map<UUID, Item> holders =
        Fetch.all(
            store,
            states.values().stream()
                .flatMap(state -> state.holders().keySet().stream())
                .distinct()
                .toList());
    groups.forEach(
        (gate, from) -> {
          GroupState state = Objects.requireNonNull(states.get(gate));
          state
              .holders()
              .keySet()
              .removeIf(
                  id -> !holders.containsKey(id) || !holders.get(id).last().event().isClaim());
          List<Position> first =
              gate.limit.ordered()
                  ? unfinished(store, gate.mask(), gate::governs, from, HEAD_PAGE, 1)
                  : List.of();
          findings.add(() -> gate.surveyed(state, first.isEmpty() ? null : first.get(0), now));
        });
  }

  /** Two unfinished matches, if there are so many: one may be the very tuple that waits. */
  public static List<UUID> blockers(Store store, Template template) {
    List<Position> found =
        unfinished(
            store,
            Signatures.mask(template),
            item -> template.matches(item.tuple()),
            Position.START,
            BLOCKERS_PAGE,
            2);
    return found.stream().skip(Math.max(0, found.size() - 2)).map(Position::id).toList();
  }

  /** Scans until it has found enough. */
  private static List<Position> unfinished(
      Store store, Signature mask, Predicate<Item> wanted, Position after, int limit, int enough) {
    List<Position> found = new ArrayList<>();
    while (true) {
      Page page = store.scan(new Scan(Scan.Scope.UNFINISHED, mask, after, 0, limit, false));
      page.rows().stream()
          .map(Item::of)
          .filter(wanted)
          .forEach(item -> found.add(item.row().position()));
      if (found.size() >= enough || !page.more()) {
        return found;
      }
      after = page.last().tuple().position();
      limit = Math.min(BLOCKERS_PAGE, 4 * limit);
    }
  }
}
