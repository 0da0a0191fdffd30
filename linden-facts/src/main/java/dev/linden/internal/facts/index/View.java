package dev.linden.internal.facts.index;

/**
 * Which of a stream's datoms a source shows.
 *
 * @param since only those of later transactions
 * @param asOf as things stood after this transaction
 * @param history every assertion and retraction between the two, not only what holds at the end
 */
public record View(long since, long asOf, boolean history) {

  public static final View CURRENT = new View(-1, Long.MAX_VALUE, false);

  public View since(long t) {
    return new View(t, asOf, history);
  }

  public View asOf(long t) {
    return new View(since, t, history);
  }

  public View withHistory() {
    return new View(since, asOf, true);
  }

  /** Whether it takes in any of the transactions from {@code first} to {@code last}. */
  boolean overlaps(long first, long last) {
    return last > since && first <= asOf;
  }
}
