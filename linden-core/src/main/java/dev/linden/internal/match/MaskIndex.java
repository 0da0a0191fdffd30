package dev.linden.internal.match;

import dev.linden.internal.store.Signature;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the lineups whose masks a signature covers. Each is filed under one bit of its mask, the
 * least crowded, so that only those under the signature's few bits are tried.
 */
final class MaskIndex {

  private static final int UNMASKED = Signature.BITS;
  private static final int FEW = 16;

  private final List<List<Lineup>> byBit =
      Stream.<List<Lineup>>generate(ArrayList::new).limit(Signature.BITS + 1).toList();
  private final Map<Lineup, Integer> bits = new LinkedHashMap<>();

  void add(Lineup lineup) {
    int best = UNMASKED;
    for (int bit = lineup.mask.nextBit(0); bit >= 0; bit = lineup.mask.nextBit(bit + 1)) {
      if (best == UNMASKED || byBit.get(bit).size() < byBit.get(best).size()) {
        best = bit;
      }
    }
    byBit.get(best).add(lineup);
    bits.put(lineup, best);
  }

  void remove(Lineup lineup) {
    byBit.get(Objects.requireNonNull(bits.remove(lineup))).remove(lineup);
  }

  Set<Lineup> all() {
    return bits.keySet();
  }

  List<Lineup> coveredBy(Signature signature) {
    List<Lineup> covered = new ArrayList<>();
    if (bits.size() <= FEW) {
      collect(all(), signature, covered);
      return covered;
    }
    collect(byBit.get(UNMASKED), signature, covered);
    for (int bit = signature.nextBit(0); bit >= 0; bit = signature.nextBit(bit + 1)) {
      collect(byBit.get(bit), signature, covered);
    }
    return covered;
  }

  private static void collect(
      Collection<Lineup> lineups, Signature signature, List<Lineup> covered) {
    for (Lineup lineup : lineups) {
      if (signature.covers(lineup.mask)) {
        covered.add(lineup);
      }
    }
  }
}
