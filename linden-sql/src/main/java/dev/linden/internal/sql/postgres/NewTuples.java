package dev.linden.internal.sql.postgres;

import dev.linden.internal.store.TupleRow;
import java.util.List;

/** Gathers tuples as the fields of the SQL type {@code new_tuples}. */
final class NewTuples {

  private final Column unit = Column.shared(Element.INT);
  private final Column id = Column.of(Element.UUID);
  private final Column slot = Column.shared(Element.INT);
  private final Column s0 = Column.shared(Element.BIGINT);
  private final Column s1 = Column.shared(Element.BIGINT);
  private final Column s2 = Column.shared(Element.BIGINT);
  private final Column s3 = Column.shared(Element.BIGINT);
  private final Column priority = Column.shared(Element.INT);
  private final Column tags = Column.shared(Element.TEXT);
  private final Column data = Column.shared(Element.TEXT);
  private final Column policy = Column.shared(Element.TEXT);
  private final Column cause = Column.shared(Element.UUID);
  private final Column putAt = Column.shared(Element.BIGINT);
  private final Column putBy = Column.shared(Element.TEXT);
  private final Column due = Column.shared(Element.BIGINT);
  private final Column expires = Column.shared(Element.BIGINT);

  final Runs runs = new Runs();

  /** How many have a priority. */
  int ranked;

  /** Tuples come in the order of their ids. */
  void add(TupleRow row, int owner) {
    unit.add(owner + 1L);
    id.add(row.id());
    slot.add(row.slot());
    s0.add(row.signature().s0());
    s1.add(row.signature().s1());
    s2.add(row.signature().s2());
    s3.add(row.signature().s3());
    priority.add(row.priority());
    tags.add(row.tags());
    data.add(row.data());
    policy.add(row.policy());
    cause.add(row.cause());
    putAt.add(row.putAt());
    putBy.add(row.putBy());
    due.add(row.due());
    expires.add(row.expires());
    runs.add(row.position());
    ranked += row.priority() == 0 ? 0 : 1;
  }

  List<Column> columns() {
    return List.of(
        unit, id, slot, s0, s1, s2, s3, priority, tags, data, policy, cause, putAt, putBy, due,
        expires);
  }
}
