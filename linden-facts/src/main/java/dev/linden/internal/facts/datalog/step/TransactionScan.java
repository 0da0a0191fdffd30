package dev.linden.internal.facts.datalog.step;

import dev.linden.facts.Datom;
import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.value.Order;
import org.jspecify.annotations.Nullable;

/** Reads what a known transaction said of an attribute, in only the segments that can hold it. */
public final class TransactionScan extends Read {

  private final Source source;
  private final Attribute attribute;
  private final int transactionSlot;
  private final Cursor standing;

  public TransactionScan(
      Source source, Attribute attribute, int transactionSlot, Target[] targets, Meter meter) {
    super(targets, meter);
    this.source = source;
    this.attribute = attribute;
    this.transactionSlot = transactionSlot;
    this.standing = source.byEntity(attribute);
  }

  @Override
  public boolean run(@Nullable Object[] row) {
    if (!(row[transactionSlot] instanceof Long transaction)
        || transaction <= Datom.transaction(0)) {
      return true;
    }
    // A scan that finds nothing takes time, but no steps.
    meter.check();
    long t = Datom.t(transaction);
    for (Cursor said = source.during(t).byEntity(attribute); said.next(); ) {
      if (said.t() == t && (source.isHistory() || stands(said)) && !pass(said, row)) {
        return false;
      }
    }
    return true;
  }

  private boolean stands(Cursor said) {
    return said.added()
        && standing.seek(said.entity(), said.value())
        && standing.entity() == said.entity()
        && standing.t() == said.t()
        && Order.equal(standing.value(), said.value());
  }
}
