package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.memory.RowSet;
import dev.linden.internal.facts.datalog.memory.Rows;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.syntax.Binding;
import dev.linden.internal.facts.edn.Form;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that came with the query: an input, a constant collection, or a collection as a source. */
final class Relation extends Goal {

  private static final double ROW = 15;
  private static final double LOOKUP = 40;

  private final Collection<?> items;
  private final Binding binding;

  Relation(Form form, List<Term> terms, Collection<?> items, Binding binding) {
    super(form, terms);
    this.items = items;
    this.binding = binding;
  }

  @Override
  Estimate estimate(Plan before) {
    long known = terms.stream().filter(term -> term.isIn(before.bound())).count();
    double rows =
        known == 0 ? items.size() : Math.min(items.size(), known == terms.size() ? 0.5 : 2);
    return new Estimate(rows, LOOKUP + ROW * rows);
  }

  @Override
  Step compile(Site site) {
    Rows rows = new RowSet(terms.size(), site.meter());
    @Nullable Object[] parts = new Object[terms.size()];
    int[] columns = Rows.slots(parts.length);
    Runnable keep =
        () -> {
          site.meter().step();
          rows.add(parts, columns);
        };
    items.forEach(item -> spell(item, 0, parts, keep));
    return site.join(terms, row -> rows);
  }

  /** Fills in the parts from a place on, in each way that the item's names can be read. */
  private void spell(@Nullable Object item, int place, @Nullable Object[] parts, Runnable keep) {
    if (place == parts.length) {
      keep.run();
      return;
    }
    for (Object part : form.blame(() -> terms.get(place).resolveAll(binding.part(item, place)))) {
      parts[place] = part;
      spell(item, place + 1, parts, keep);
    }
  }

  @Override
  boolean isSingle(BitSet bound) {
    return Bits.covers(bound, variables);
  }

  @Override
  double distinct(BitSet some) {
    return items.size();
  }

  @Override
  String method(Site site) {
    return items.isEmpty() ? "nothing can match" : "among " + items.size() + " given";
  }
}
