package dev.linden.internal.facts.transact;

import dev.linden.facts.Datom;
import dev.linden.internal.value.Order;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Sees that no two entities end up with one value of a unique attribute. */
final class Uniqueness {

  private static final Comparator<Datom> BY_VALUE =
      Comparator.<Datom, String>comparing(datom -> datom.attribute().name())
          .thenComparing(Datom::value, Order::compare);

  private Uniqueness() {}

  static void check(Effects effects, Before before, Draft schema) {
    Set<Datom> retracted = new TreeSet<>(BY_VALUE.thenComparingLong(Datom::entity));
    List<Integer> asserted = new ArrayList<>();
    for (int i = 0; i < effects.datoms.size(); i++) {
      Datom datom = effects.datoms.get(i);
      if (schema.get(datom.attribute()).attribute().unique()) {
        if (datom.added()) {
          asserted.add(i);
        } else {
          retracted.add(datom);
        }
      }
    }
    asserted.removeIf(i -> retracted.contains(effects.datoms.get(i)));
    asserted.sort(Comparator.comparing(effects.datoms::get, BY_VALUE));
    Datom previous = null;
    for (int i : asserted) {
      Datom datom = effects.datoms.get(i);
      if (previous != null && BY_VALUE.compare(previous, datom) == 0) {
        throw new Refusal(
                "%s is unique, but two entities are given %s", datom.attribute(), datom.value())
            .at(effects.places.get(i));
      }
      long holder = before.holder(datom.attribute(), datom.value());
      if (holder != 0
          && !retracted.contains(
              new Datom(holder, datom.attribute(), datom.value(), 0, 0, false))) {
        throw new Refusal(
                "%s is unique, and entity %s has %s already",
                datom.attribute(), holder, datom.value())
            .at(effects.places.get(i))
            .asConflict();
      }
      previous = datom;
    }
  }
}
