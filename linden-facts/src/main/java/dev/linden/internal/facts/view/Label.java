package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.value.Order;

/** Every transaction of a stream, with one value. So its two orders are the same. */
final class Label extends ForwardingCursor {

  private final Cursor transactions;
  private final Symbol attribute;
  private final String value;

  Label(Cursor transactions, Symbol attribute, String value) {
    this.transactions = transactions;
    this.attribute = attribute;
    this.value = value;
  }

  @Override
  protected Cursor inner() {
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
  public boolean seekValue(Object sought) {
    return seekEntity(Order.compare(sought, value) <= 0 ? 0 : Long.MAX_VALUE);
  }

  @Override
  public Symbol attribute() {
    return attribute;
  }

  @Override
  public Object value() {
    return value;
  }
}
