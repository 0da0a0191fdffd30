package dev.linden.internal.sql.postgres;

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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Units as the arguments of the functions in {@code writing.sql}. */
final class Batch {

  /** By the codes that those functions return. */
  static final List<Outcome> OUTCOMES =
      List.of(
          Outcome.WON, Outcome.CONFLICT, Outcome.STALE_SLOT, Outcome.OUTSIDE_WINDOW, Outcome.BUSY);

  private final List<Unit> units;
  private final int distinctUnits;
  private final int puts;
  private final int rows;
  private final boolean invitesRivals;
  private final NewTuples tuples = new NewTuples();
  private final NewSteps steps;
  private final NewEntries entries = new NewEntries();

  Batch(List<Unit> units) {
    this.units = units;
    steps = new NewSteps(units);
    Sorted<TupleRow> tupleRows = new Sorted<>(units, Unit::tuples, Batch::compare);
    Sorted<StepRow> stepRows = new Sorted<>(units, Unit::steps, Batch::compare);
    Sorted<LogEntry> entryRows = new Sorted<>(units, Unit::entries, NewEntries.ORDER);
    tupleRows.forEach(tuples::add);
    stepRows.forEach(steps::add);
    entryRows.forEach(entries::add);
    int repeat = Math.min(tupleRows.firstRepeat(), stepRows.firstRepeat());
    distinctUnits = Math.min(Math.min(repeat, entryRows.firstRepeat()), units.size());
    puts = tupleRows.size();
    rows = puts + stepRows.size();
    invitesRivals = entryRows.size() > 0 || !steps.allDone;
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
    return distinctUnits;
  }

  /** Whether others may want the same keys. Nobody races for a put, and seldom for a done. */
  boolean invitesRivals() {
    return invitesRivals;
  }

  /** Whether it has tuples or steps, and not only log entries. */
  boolean hasRows() {
    return rows > 0;
  }

  /** How many feed rows it writes. */
  int feedRows() {
    return (rows - 1) / FeedCodec.MAX_CHANGES + 1;
  }

  /** The rows and their changes. */
  @Nullable Object[] arguments() {
    return rowsAndChanges().toArray();
  }

  /** The rows and their changes, the windows, the fences, and then the rest. */
  @Nullable Object[] argumentsWithWindows(@Nullable Object... rest) {
    List<@Nullable Object> all = rowsAndChanges();
    all.add(Column.numbers(Element.BIGINT, units, Unit::notBefore));
    all.add(Column.numbers(Element.BIGINT, units, Unit::notAfter));
    all.addAll(fences());
    all.addAll(Arrays.asList(rest));
    return all.toArray();
  }

  private List<@Nullable Object> rowsAndChanges() {
    List<@Nullable Object> all = new ArrayList<>(tuples.columns());
    all.addAll(steps.columns());
    all.addAll(entries.columns());
    all.addAll(changes());
    return all;
  }

  private List<Column> fences() {
    List<LogKey> distinct = new ArrayList<>();
    Column ofUnit = Column.of(Element.INT);
    for (Unit unit : units) {
      if (unit.unless() != null && !distinct.contains(unit.unless())) {
        distinct.add(unit.unless());
      }
      ofUnit.add(distinct.indexOf(unit.unless()) + 1L);
    }
    return List.of(
        Column.values(Element.TEXT, distinct, LogKey::name),
        Column.numbers(Element.BIGINT, distinct, LogKey::number),
        ofUnit);
  }

  private List<Object> changes() {
    List<Change> changes = new ArrayList<>(rows);
    Column owners = Column.of(Element.INT);
    for (int unit = 0; unit < units.size(); unit++) {
      List<Change> own = Change.of(units.get(unit));
      changes.addAll(own);
      // A lone unit's changes all happen, or none does.
      for (int i = 0; units.size() > 1 && i < own.size(); i++) {
        owners.add(unit + 1L);
      }
    }
    Column bodies = Column.of(Element.BYTEA);
    for (int from = 0; from < changes.size(); from += FeedCodec.MAX_CHANGES) {
      bodies.add(
          FeedCodec.encode(
              changes.subList(from, Math.min(from + FeedCodec.MAX_CHANGES, changes.size()))));
    }
    return List.of(
        owners,
        bodies,
        changes.size(),
        FeedCodec.MAX_CHANGES,
        tuples.ranked,
        steps.endings,
        tuples.runs.firsts(),
        tuples.runs.lasts());
  }
}
