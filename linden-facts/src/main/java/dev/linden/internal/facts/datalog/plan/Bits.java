package dev.linden.internal.facts.datalog.plan;

import java.util.BitSet;

/** Operations on sets of variables that leave their arguments as they were. */
final class Bits {

  private Bits() {}

  static BitSet union(BitSet a, BitSet b) {
    BitSet result = (BitSet) a.clone();
    result.or(b);
    return result;
  }

  static BitSet both(BitSet a, BitSet b) {
    BitSet result = (BitSet) a.clone();
    result.and(b);
    return result;
  }

  static BitSet minus(BitSet a, BitSet b) {
    BitSet result = (BitSet) a.clone();
    result.andNot(b);
    return result;
  }

  static BitSet with(BitSet set, int member) {
    BitSet result = (BitSet) set.clone();
    result.set(member);
    return result;
  }

  static boolean covers(BitSet all, BitSet some) {
    int member = some.nextSetBit(0);
    while (member >= 0 && all.get(member)) {
      member = some.nextSetBit(member + 1);
    }
    return member < 0;
  }
}
