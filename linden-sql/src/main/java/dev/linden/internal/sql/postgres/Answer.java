package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.Outcome;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the server says to a write.
 *
 * @param outcomes null if it has written nothing, and has not decided
 * @param feedNumber of the last feed row that it wrote, or 0
 * @param announced whether the other nodes have been notified
 */
record Answer(
    @Nullable List<Outcome> outcomes, long feedNumber, int slot, long time, boolean announced) {

  static Answer of(ResultSet row) throws SQLException {
    Array codes = row.getArray(1);
    return of(
        codes == null
            ? null
            : Arrays.stream((Integer[]) codes.getArray()).map(Batch.OUTCOMES::get).toList(),
        row,
        false);
  }

  /** From a row with the outcome of one unit. */
  static Answer ofLone(ResultSet row, boolean announced) throws SQLException {
    int code = row.getInt(1);
    return of(row.wasNull() ? null : List.of(Batch.OUTCOMES.get(code)), row, announced);
  }

  private static Answer of(@Nullable List<Outcome> outcomes, ResultSet row, boolean announced)
      throws SQLException {
    return new Answer(outcomes, row.getLong(2), row.getInt(3), row.getLong(4), announced);
  }
}
