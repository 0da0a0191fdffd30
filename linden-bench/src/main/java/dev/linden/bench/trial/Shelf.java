package dev.linden.bench.trial;

import java.util.function.IntSupplier;

/** Linden or a peer, holding {@link Stock} that is taken by two tags. */
public interface Shelf extends AutoCloseable {

  void load(Stock stock);

  /**
   * Claims a match, and returns once that is committed.
   *
   * @return completes the match, and gives the number that it carries
   */
  IntSupplier take(long a, long b);

  /** The number that a match carries. It stays where it is. */
  int read(long a, long b);

  @Override
  void close();
}
