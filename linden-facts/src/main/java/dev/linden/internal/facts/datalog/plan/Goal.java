package dev.linden.internal.facts.datalog.plan;

import dev.linden.facts.EdnException;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.table.Fixpoint;
import dev.linden.internal.facts.edn.Form;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A clause with its names resolved. Once it has run, all of its variables are bound. */
abstract class Goal {

  final Form form;
  final List<Term> terms;
  final BitSet variables;

  Goal(Form form, List<Term> terms) {
    this.form = form;
    this.terms = terms;
    this.variables = Term.variables(terms);
  }

  /** Null if it cannot run until more is bound. */
  abstract @Nullable Estimate estimate(Plan before);

  abstract Step compile(Site site);

  /** How it runs, in a few words. */
  abstract String method(Site site);

  /** Whether it surely passes each row on at most once. */
  boolean isSingle(BitSet bound) {
    return false;
  }

  /** Declares which of its variables fix which others, or that it may repeat a row. */
  void declare(Uniqueness uniqueness) {}

  /** The term by which its rows surely ascend, if there is one. */
  @Nullable Term order(Site site) {
    return null;
  }

  /** The bound variable by which it seeks in more than fits in memory, if there is one. */
  @Nullable Term scatters(BitSet bound) {
    return null;
  }

  /** The later goals that it would make needless, because it checks them as it reads. */
  List<? extends Goal> absorbs(Plan before) {
    return List.of();
  }

  /** At most how many different values some of its variables take together. */
  double distinct(BitSet some) {
    return Double.POSITIVE_INFINITY;
  }

  /** The variables that it is able to bind. */
  BitSet outputs() {
    return variables;
  }

  /** Whether it calls a rule whose answers may still be growing. */
  boolean calls(Fixpoint fixpoint) {
    return false;
  }

  /** Why it cannot run. */
  EdnException unbound(BitSet bound) {
    return unbound(terms, bound, "");
  }

  final EdnException unbound(List<Term> needed, BitSet bound, String hint) {
    Term missing = needed.stream().filter(term -> !term.isIn(bound)).findFirst().orElseThrow();
    return form.error(form + " needs " + missing.form + ", which nothing binds before it" + hint);
  }
}
