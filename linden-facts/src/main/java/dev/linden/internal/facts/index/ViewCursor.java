package dev.linden.internal.facts.index;

/** Picks out what a view shows, from assertions and retractions in order. */
final class ViewCursor extends RowCursor {

  private final MergeCursor all;
  private final View view;

  /** Whether {@link #all} is on a datom that has not been looked at. */
  private boolean ahead;

  ViewCursor(MergeCursor all, View view) {
    super(all.dictionary);
    this.all = all;
    this.view = view;
  }

  @Override
  public boolean next() {
    return pick(ahead || all.next());
  }

  @Override
  public boolean seekEntity(long entity) {
    return pick(all.seekEntity(entity));
  }

  @Override
  public boolean seek(long entity, Object value) {
    return pick(all.seek(entity, value));
  }

  @Override
  public boolean seekValue(Object value) {
    return pick(all.seekValue(value));
  }

  private boolean pick(boolean onDatom) {
    for (ahead = onDatom; ahead; ) {
      rows = all.rows;
      row = all.row;
      ahead = all.next();
      if (view.overlaps(t(), t()) && (view.history() || (added() && !isRetractedNext()))) {
        return true;
      }
    }
    return false;
  }

  private boolean isRetractedNext() {
    return ahead
        && !all.added()
        && all.t() <= view.asOf()
        && all.sort().compareFact(rows, row, all.rows, all.row) == 0;
  }
}
