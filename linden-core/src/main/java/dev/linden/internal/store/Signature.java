package dev.linden.internal.store;

import org.jspecify.annotations.Nullable;

/** 256 bits that sum up a tuple's tags. A template's exact values make a mask of the same shape. */
public record Signature(long s0, long s1, long s2, long s3) {

  public static final int BITS = 256;

  /** The mask that every signature covers. */
  public static final Signature NONE = new Signature(0, 0, 0, 0);

  public boolean covers(Signature mask) {
    return ((mask.s0 & ~s0) | (mask.s1 & ~s1) | (mask.s2 & ~s2) | (mask.s3 & ~s3)) == 0;
  }

  /** The first bit that is set at or after {@code from}, or -1. */
  public int nextBit(int from) {
    for (int word = from / Long.SIZE; word < BITS / Long.SIZE; word++) {
      long bits = word(word) & (word == from / Long.SIZE ? -1L << from : -1L);
      if (bits != 0) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
    }
    return -1;
  }

  private long word(int index) {
    return switch (index) {
      case 0 -> s0;
      case 1 -> s1;
      case 2 -> s2;
      default -> s3;
    };
  }

  // Spelled out, since a record's own is slow until it has been compiled.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Signature that
        && ((s0 ^ that.s0) | (s1 ^ that.s1) | (s2 ^ that.s2) | (s3 ^ that.s3)) == 0;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(s0 ^ s1 ^ s2 ^ s3);
  }
}
