package dev.linden.bench.trial;

/**
 * Tuples numbered from 0, with the tags {@code a} and {@code b}. Each tag has {@code distinct}
 * values, and the pairs are spread evenly.
 */
public record Stock(int count, int distinct) {

  /** A prime, so that steps of it meet every tuple once. */
  private static final long STRIDE = 15_485_863;

  public long a(int tuple) {
    return tuple % distinct;
  }

  public long b(int tuple) {
    return (tuple / distinct + 7L * tuple) % distinct;
  }

  /** The tuple that an operation looks for. They are scattered, and the same for all contenders. */
  public int sought(int operation) {
    return (int) ((operation + 1) * STRIDE % count);
  }

  /** Throws unless a tuple has the tags of the one that was sought. */
  void expectAlike(int sought, int found) {
    if (a(found) != a(sought) || b(found) != b(sought)) {
      throw new IllegalStateException("tuple " + found + " lacks the tags of tuple " + sought);
    }
  }
}
