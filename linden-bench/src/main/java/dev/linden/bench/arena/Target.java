package dev.linden.bench.arena;

/**
 * What a ratio should come to.
 *
 * @param isCeiling whether the ratio is Linden's time over the peer's, and should be low. Otherwise
 *     it is how many times as fast Linden is
 */
public record Target(double bound, boolean isCeiling) {

  public static Target atLeast(double timesAsFast) {
    return new Target(timesAsFast, false);
  }

  public static Target atMost(double timesAsLong) {
    return new Target(timesAsLong, true);
  }

  double ratio(double timesAsFast) {
    return isCeiling ? 1 / timesAsFast : timesAsFast;
  }

  boolean isMetBy(double ratio) {
    return isCeiling ? ratio <= bound : ratio >= bound;
  }
}
