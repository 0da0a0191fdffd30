package dev.linden.internal.sql;

import dev.linden.Dials;
import dev.linden.internal.store.Layout;
import dev.linden.internal.store.Micros;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Reads a layout from a row for each slot: the two dials, then the slot's components. */
public final class LayoutReader {

  /** One such row. */
  public record Row(Dials dials, Layout.Slot slot) {}

  private LayoutReader() {}

  public static Row read(ResultSet row) throws SQLException {
    return new Row(
        new Dials(row.getInt(1), Micros.toDuration(row.getLong(2))),
        new Layout.Slot(row.getInt(3), row.getLong(4), row.getLong(5)));
  }

  public static Layout join(List<Row> rows) {
    return new Layout(rows.get(0).dials(), rows.stream().map(Row::slot).toList());
  }
}
