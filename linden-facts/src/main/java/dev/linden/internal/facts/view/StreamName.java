package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.transact.Db;
import dev.linden.internal.value.Order;

/** {@code :db/stream}: every transaction, with the one value. So its two orders are the same. */
final class StreamName extends ForwardingCursor {

  private final Cursor transactions;
  private final String name;

  StreamName(Cursor transactions, String name) {
    this.transactions = transactions;
    this.name = name;
  }

  @Override
  Cursor inner() {
    return transactions;
  }

  @Override
  public boolean next() {
    return transactions.next();
  }

  @Override
  public boolean seekEntity(long entity) {
    return transactions.seekEntity(entity);
  }

  @Override
  public boolean seekValue(Object value) {
    return seekEntity(Order.compare(value, name) <= 0 ? 0 : Long.MAX_VALUE);
  }

  @Override
  public Symbol attribute() {
    return Db.STREAM;
  }

  @Override
  public Object value() {
    return name;
  }
}
