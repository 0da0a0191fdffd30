package dev.linden.internal.facts.index;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Cursor;

/** A cursor that reads straight from the columns of a leaf. */
abstract class RowCursor implements Cursor {

  private static final Rows NOWHERE = new Rows(0, 0);

  final Dictionary dictionary;
  Rows rows = NOWHERE;
  int row;

  RowCursor(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  @Override
  public final long entity() {
    return rows.entities[row];
  }

  @Override
  public final Symbol attribute() {
    return dictionary.name(rows.attributes[row]);
  }

  @Override
  public final Object value() {
    return Spilled.resolve(rows.values[row]);
  }

  @Override
  public final long ref() {
    return (Long) rows.values[row];
  }

  @Override
  public final long t() {
    return rows.t(row);
  }

  @Override
  public final long provenance() {
    return rows.provenances[row];
  }

  @Override
  public final boolean added() {
    return rows.added(row);
  }
}
