package dev.linden.internal.facts.stream;

import dev.linden.Symbol;
import dev.linden.facts.Datom;
import dev.linden.facts.IntegrityException;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.transact.Db;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds a copied transaction to what a transactor can have made. A signature says who wrote it, not
 * that it is sound, and a stray number could pass for another stream's entity in a merge.
 */
final class Bounds {

  private Bounds() {}

  static void check(Tip before, Tip after, List<Datom> datoms, String stream) {
    long made = after.nextEntity() - before.nextEntity();
    Map<Symbol, Attribute> attributes = after.schema().attributes();
    boolean sound =
        made >= 0
            && made <= datoms.size()
            && after.schema().continues(before.schema())
            && datoms.stream()
                .allMatch(datom -> isSound(datom, attributes.get(datom.attribute()), after));
    if (!sound) {
      throw new IntegrityException(
          IntegrityException.Kind.TAMPERED,
          stream,
          "transaction " + after.t() + " is signed, but breaks the rules of every stream");
    }
  }

  private static boolean isSound(Datom datom, @Nullable Attribute attribute, Tip tip) {
    return attribute != null
        && isEntity(datom.entity(), tip)
        && isEntity(datom.provenance(), tip)
        && (!attribute.ref() || (datom.value() instanceof Long target && isEntity(target, tip)));
  }

  private static boolean isEntity(long number, Tip tip) {
    return Db.isEntity(number, tip.nextEntity(), tip.t());
  }
}
