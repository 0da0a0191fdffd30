package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.source.Lookups;
import dev.linden.internal.facts.source.Source;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A variable or a constant, and the register that holds it. */
final class Term {

  final int slot;
  final Form form;
  final boolean constant;
  @Nullable Object value;

  /** The source in which it is used as an entity, if it is. */
  @Nullable Lookups entityOf;

  private @Nullable Object origin;
  private boolean crossesOrigins;

  Term(int slot, Form form, boolean constant, @Nullable Object value) {
    this.slot = slot;
    this.form = form;
    this.constant = constant;
    this.value = value;
  }

  boolean isIn(BitSet bound) {
    return constant || bound.get(slot);
  }

  void useAsEntity(Lookups lookups, Form clause) {
    if (entityOf != null && !entityOf.source().origin().equals(lookups.source().origin())) {
      throw clause.error(
          form
              + " is an entity of two sources, whose numbers mean nothing to each other: join on a value that they share, such as :db/hash");
    }
    entityOf = lookups;
    readFrom(lookups.source());
  }

  void readFrom(Source source) {
    crossesOrigins |= origin != null && !origin.equals(source.origin());
    origin = source.origin();
  }

  /** Whether it joins sources whose entity numbers are unrelated. */
  boolean crossesOrigins() {
    return crossesOrigins;
  }

  /** Where an entity belongs, an ident or lookup ref becomes its number, if it has one. */
  @Nullable Object resolve(@Nullable Object given) {
    Long entity = entityOf == null ? null : entityOf.entity(given);
    return entity == null ? given : entity;
  }

  /** The same, where a name may stand for several entities. */
  List<? extends @Nullable Object> resolveAll(@Nullable Object given) {
    List<Long> entities = entityOf == null ? List.of() : entityOf.entities(given);
    return entities.isEmpty() ? Collections.singletonList(given) : entities;
  }

  static boolean allIn(List<Term> terms, BitSet bound) {
    for (Term term : terms) {
      if (!term.isIn(bound)) {
        return false;
      }
    }
    return true;
  }

  static BitSet variables(Collection<Term> terms) {
    BitSet variables = new BitSet();
    for (Term term : terms) {
      if (!term.constant) {
        variables.set(term.slot);
      }
    }
    return variables;
  }

  static int[] slots(List<Term> terms) {
    int[] slots = new int[terms.size()];
    Arrays.setAll(slots, i -> terms.get(i).slot);
    return slots;
  }
}
