package dev.linden.internal.facts.datalog.plan;

import dev.linden.facts.EdnException;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.step.Target;
import dev.linden.internal.facts.datalog.table.Fixpoint;
import dev.linden.internal.facts.datalog.table.TableCall;
import dev.linden.internal.facts.edn.Form;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a rule that is answered from a table. */
final class Call extends Goal {

  final Procedure procedure;

  Call(Form form, Procedure procedure, List<Term> arguments) {
    super(form, arguments);
    this.procedure = procedure;
  }

  /** The places of the arguments that are known. */
  BitSet given(BitSet bound) {
    BitSet given = new BitSet();
    for (int place = 0; place < terms.size(); place++) {
      given.set(place, terms.get(place).isIn(bound));
    }
    return given;
  }

  @Override
  @Nullable Estimate estimate(Plan before) {
    return procedure.estimate(given(before.bound()));
  }

  @Override
  Step compile(Site site) {
    BitSet bound = site.before().bound();
    int[] arguments = Term.slots(terms.stream().filter(site::knows).toList());
    Target[] targets =
        site.targets(terms.stream().filter(term -> !site.knows(term)).toList(), place -> false);
    TableCall step =
        new TableCall(procedure.table(given(bound), site.outline()), arguments, targets);
    Procedure.Body body = site.body();
    if (body == null || !calls(body.procedure().fixpoint)) {
      return step;
    }
    BitSet saved = Bits.with(Bits.both(bound, site.live()), body.procedure().subgoal.slot);
    return step.recursive(saved.stream().toArray(), equals(body.tail()) ? body.table() : null);
  }

  @Override
  boolean isSingle(BitSet bound) {
    return Bits.covers(bound, variables);
  }

  @Override
  boolean calls(Fixpoint fixpoint) {
    return procedure.fixpoint.equals(fixpoint);
  }

  @Override
  EdnException unbound(BitSet bound) {
    String complaint = procedure.complaint(given(bound));
    return Term.allIn(terms, bound)
        ? form.error(form + " cannot run" + complaint)
        : unbound(terms, bound, ", and the rule cannot find it" + complaint);
  }

  @Override
  String method(Site site) {
    Procedure.Body body = site.body();
    return body == null || !calls(body.procedure().fixpoint)
        ? "rule"
        : equals(body.tail()) ? "walk on" : "each new answer";
  }
}
