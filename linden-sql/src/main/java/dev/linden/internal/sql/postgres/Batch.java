package dev.linden.internal.sql.postgres;

import dev.linden.Event;
import dev.linden.internal.sql.FeedCodec;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.store.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Units as the arguments of the functions in {@code writing.sql}. */
final class Batch {

  /** By the codes that those functions return. */
  static final List<Outcome> OUTCOMES =
      List.of(
          Outcome.WON, Outcome.CONFLICT, Outcome.STALE_SLOT, Outcome.OUTSIDE_WINDOW, Outcome.BUSY);

  static final Comparator<LogEntry> ENTRY_ORDER =
      Comparator.comparing(LogEntry::name).thenComparingLong(LogEntry::number);

  private final List<Unit> units;
  private final Sorted<TupleRow> tuples;
  private final Sorted<StepRow> steps;
  private final Sorted<LogEntry> entries;

  Batch(List<Unit> units) {
    this.units = units;
    tuples = new Sorted<>(units, Unit::tuples, Batch::compare);
    steps = new Sorted<>(units, Unit::steps, Batch::compare);
    entries = new Sorted<>(units, Unit::entries, ENTRY_ORDER);
  }

  private static int compare(TupleRow a, TupleRow b) {
    int order = Position.compareIds(a.id(), b.id());
    return order != 0 ? order : Integer.compare(a.slot(), b.slot());
  }

  private static int compare(StepRow a, StepRow b) {
    int order = Integer.compare(a.slot(), b.slot());
    order = order != 0 ? order : Position.compareIds(a.tuple(), b.tuple());
    return order != 0 ? order : Integer.compare(a.number(), b.number());
  }

  List<Unit> units() {
    return units;
  }

  /** How many of the leading units want no key twice among them. */
  int distinctUnits() {
    int repeat = Math.min(tuples.firstRepeat(), steps.firstRepeat());
    return Math.min(Math.min(repeat, entries.firstRepeat()), units.size());
  }

  /** Whether others may want the same keys. Nobody races for a put, and seldom for a done. */
  boolean invitesRivals() {
    return !entries.rows().isEmpty()
        || steps.rows().stream().anyMatch(step -> step.event() != Event.DONE);
  }

  /** How many feed rows it writes. */
  int feedRows() {
    return (tuples.rows().size() + steps.rows().size() - 1) / FeedCodec.MAX_CHANGES + 1;
  }

  /** The rows and their changes. */
  @Nullable Object[] arguments() {
    return Stream.of(
            tupleColumns(),
            stepColumns(),
            List.<Object>of(entries.units()),
            columnsOf(entries.rows()),
            changeColumns())
        .flatMap(List::stream)
        .toArray();
  }

  /** The rows and their changes, the windows, the fences, and then the rest. */
  @Nullable Object[] argumentsWithWindows(@Nullable Object... rest) {
    List<@Nullable Object> all = new ArrayList<>(Arrays.asList(arguments()));
    all.add(Column.longs(units, Unit::notBefore));
    all.add(Column.longs(units, Unit::notAfter));
    all.addAll(fenceColumns());
    all.addAll(Arrays.asList(rest));
    return all.toArray();
  }

  private List<Object> fenceColumns() {
    Map<LogKey, Integer> numbers = new LinkedHashMap<>();
    for (Unit unit : units) {
      if (unit.unless() != null) {
        numbers.putIfAbsent(unit.unless(), numbers.size() + 1);
      }
    }
    List<LogKey> keys = List.copyOf(numbers.keySet());
    return List.of(
        Column.texts(keys, LogKey::name),
        Column.longs(keys, LogKey::number),
        Column.rareInts(units, unit -> numbers.getOrDefault(unit.unless(), 0)));
  }

  private List<Object> tupleColumns() {
    List<TupleRow> rows = tuples.rows();
    return List.of(
        tuples.units(),
        Column.uuids(rows, TupleRow::id),
        Column.ints(rows, TupleRow::slot),
        Column.longs(rows, row -> row.signature().s0()),
        Column.longs(rows, row -> row.signature().s1()),
        Column.longs(rows, row -> row.signature().s2()),
        Column.longs(rows, row -> row.signature().s3()),
        Column.rareInts(rows, TupleRow::priority),
        Column.texts(rows, TupleRow::tags),
        Column.texts(rows, TupleRow::data),
        Column.texts(rows, TupleRow::policy),
        Column.uuids(rows, TupleRow::cause),
        Column.longs(rows, TupleRow::putAt),
        Column.texts(rows, TupleRow::putBy),
        Column.rareLongs(rows, TupleRow::due),
        Column.rareLongs(rows, TupleRow::expires));
  }

  private List<Object> stepColumns() {
    List<StepRow> rows = steps.rows();
    return List.of(
        steps.units(),
        steps.unitsThat(unit -> isLoneStep(units.get(unit))),
        Column.uuids(rows, StepRow::tuple),
        Column.ints(rows, StepRow::slot),
        Column.ints(rows, StepRow::number),
        Column.ints(rows, row -> row.event().code()),
        Column.longs(rows, StepRow::at),
        Column.texts(rows, StepRow::by),
        Column.rareInts(rows, StepRow::attempt),
        Column.rareLongs(rows, StepRow::due),
        Column.rareLongs(rows, StepRow::expires),
        Column.rareLongs(rows, StepRow::token),
        Column.rareLongs(rows, StepRow::cutoff),
        Column.texts(rows, StepRow::error),
        Column.texts(rows, row -> literal(row.produced())));
  }

  private static boolean isLoneStep(Unit unit) {
    return unit.steps().size() == 1 && unit.tuples().isEmpty() && unit.entries().isEmpty();
  }

  private static @Nullable String literal(List<UUID> ids) {
    return ids.isEmpty()
        ? null
        : ids.stream().map(UUID::toString).collect(Collectors.joining(",", "{", "}"));
  }

  static List<Object> columnsOf(List<LogEntry> rows) {
    return List.of(
        Column.texts(rows, LogEntry::name),
        Column.longs(rows, LogEntry::number),
        Column.byteStrings(rows, row -> row.body().toArray()),
        Column.longs(rows, LogEntry::expires),
        Column.booleans(rows, LogEntry::closes));
  }

  private List<Object> changeColumns() {
    List<Change> changes = new ArrayList<>(tuples.rows().size() + steps.rows().size());
    int[] owners = new int[tuples.rows().size() + steps.rows().size() + entries.rows().size()];
    for (int unit = 0; unit < units.size(); unit++) {
      for (Change change : Change.of(units.get(unit))) {
        owners[changes.size()] = unit + 1;
        changes.add(change);
      }
    }
    List<List<Change>> bodies = new ArrayList<>();
    for (int from = 0; from < changes.size(); from += FeedCodec.MAX_CHANGES) {
      bodies.add(changes.subList(from, Math.min(from + FeedCodec.MAX_CHANGES, changes.size())));
    }
    List<Positions.Run> runs = Positions.runs(tuples.rows());
    return List.of(
        Arrays.copyOf(owners, changes.size()),
        Column.byteStrings(bodies, FeedCodec::encode),
        FeedCodec.MAX_CHANGES,
        (int) steps.rows().stream().filter(step -> step.event().isEnding()).count(),
        Column.byteStrings(runs, run -> Positions.encode(run.first())),
        Column.byteStrings(runs, run -> Positions.encode(run.last())));
  }
}
