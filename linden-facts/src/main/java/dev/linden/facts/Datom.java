package dev.linden.facts;

import dev.linden.Symbol;

/**
 * One assertion or retraction. Entity numbers and {@code t} mean something in one stream only.
 *
 * @param value never null; the number of an entity, as a {@code Long}, if the attribute is a ref
 * @param t the number of its transaction, from 1
 * @param provenance the entity that says where it came from; unless given, its transaction's
 * @param added false for a retraction
 */
public record Datom(
    long entity, Symbol attribute, Object value, long t, long provenance, boolean added) {

  private static final long TRANSACTIONS = 1L << 42;

  /** The entity that stands for the transaction with this number. */
  public static long transaction(long t) {
    return TRANSACTIONS + t;
  }

  /** The number of the transaction that an entity stands for; any other number is given back. */
  public static long t(long transaction) {
    return transaction >= TRANSACTIONS ? transaction - TRANSACTIONS : transaction;
  }
}
