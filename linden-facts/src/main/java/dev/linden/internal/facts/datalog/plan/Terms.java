package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.source.Lookups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the terms of one run. */
final class Terms {

  private static final int TERM_BYTES = 256;

  private record Link(Term from, Term to, Form clause) {}

  private final Meter meter;
  private final List<Term> all = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();

  Terms(Meter meter) {
    this.meter = meter;
  }

  Term variable(Form form) {
    return add(new Term(all.size(), form, false, null));
  }

  Term constant(Form form, @Nullable Object value) {
    return add(new Term(all.size(), form, true, value));
  }

  private Term add(Term term) {
    meter.hold(TERM_BYTES);
    all.add(term);
    return term;
  }

  /** If the one turns out to be an entity, so is the other. */
  void link(Term from, Term to, Form clause) {
    links.add(new Link(from, to, clause));
  }

  /** Once every use is known: finds which terms are entities, and resolves those that are given. */
  void settle() {
    for (boolean changed = true; changed; meter.step(links.size())) {
      changed = false;
      for (Link link : links) {
        Lookups source = link.from.entityOf;
        if (source != null) {
          changed |= link.to.entityOf == null;
          link.to.useAsEntity(source, link.clause);
        }
      }
    }
    for (Term term : all) {
      if (term.constant && term.entityOf != null) {
        term.value = term.form.blame(() -> term.resolve(term.value));
      }
    }
  }

  @Nullable Object[] registers() {
    @Nullable Object[] registers = new Object[all.size()];
    Arrays.setAll(registers, slot -> all.get(slot).value);
    return registers;
  }
}
