package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.LogEntry;
import java.util.Comparator;
import java.util.List;

/** Gathers log entries as the fields of the SQL type {@code new_entries}. */
final class NewEntries {

  static final Comparator<LogEntry> ORDER =
      Comparator.comparing(LogEntry::name).thenComparingLong(LogEntry::number);

  private final Column unit = Column.of(Element.INT);
  private final Column name = Column.of(Element.TEXT);
  private final Column number = Column.of(Element.BIGINT);
  private final Column body = Column.of(Element.BYTEA);
  private final Column expires = Column.of(Element.BIGINT);
  private final Column closes = Column.of(Element.BOOLEAN);

  void add(LogEntry entry, int owner) {
    unit.add(owner + 1L);
    name.add(entry.name());
    number.add(entry.number());
    body.add(entry.body().toArray());
    expires.add(entry.expires());
    closes.add(entry.closes());
  }

  List<Column> columns() {
    return List.of(unit, name, number, body, expires, closes);
  }

  /** Those of the table {@code log}. */
  static List<Column> columnsOf(List<LogEntry> entries) {
    NewEntries gathered = new NewEntries();
    entries.forEach(entry -> gathered.add(entry, 0));
    return gathered.columns().subList(1, 6);
  }
}
