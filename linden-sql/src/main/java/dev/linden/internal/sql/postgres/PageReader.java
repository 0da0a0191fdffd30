package dev.linden.internal.sql.postgres;

import dev.linden.internal.sql.StepColumns;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.Signature;
import dev.linden.internal.store.StepRow;
import dev.linden.internal.store.Stored;
import dev.linden.internal.store.TupleRow;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Gathers rows of the SQL type {@code stored} into a page. Not thread-safe. */
final class PageReader implements Session.Visitor {

  private static final int STEP_COLUMNS = 16;

  private final List<Stored> rows = new ArrayList<>();

  /** Counted as the server does, to tell whether it stopped for the size. */
  private long bytes;

  @Override
  public void visit(ResultSet row) throws SQLException {
    byte[] tags = row.getBytes(8);
    byte[] data = row.getBytes(9);
    bytes += tags.length + (data == null ? 0 : data.length);
    TupleRow tuple =
        new TupleRow(
            row.getObject(1, UUID.class),
            row.getInt(2),
            new Signature(row.getLong(3), row.getLong(4), row.getLong(5), row.getLong(6)),
            row.getInt(7),
            new String(tags, StandardCharsets.UTF_8),
            data == null ? null : new String(data, StandardCharsets.UTF_8),
            row.getString(10),
            row.getObject(11, UUID.class),
            row.getLong(12),
            row.getString(13),
            row.getLong(14),
            row.getLong(15));
    boolean untouched = row.getInt(STEP_COLUMNS) == 0;
    rows.add(
        new Stored(
            tuple, untouched ? tuple.put() : step(row, tuple.id(), tuple.slot(), STEP_COLUMNS)));
  }

  /** Reads a step whose columns, from its number on, start at {@code first}. */
  static StepRow step(ResultSet row, UUID tuple, int slot, int first) throws SQLException {
    Array produced = row.getArray(first + StepColumns.PRODUCED);
    return StepColumns.read(
        row,
        first,
        tuple,
        slot,
        produced == null ? List.of() : List.of((UUID[]) produced.getArray()));
  }

  Page page(int limit) {
    return new Page(rows, !rows.isEmpty() && (rows.size() >= limit || bytes > Page.MAX_BYTES));
  }
}
