package dev.linden.internal.facts.datalog.syntax;

import dev.linden.internal.facts.edn.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One condition in {@code :where} or in a rule. A null source is that of the enclosing clause. */
public sealed interface Clause {

  Form form();

  /** {@code [e a v tx added m]}, which may stop after any of them. */
  record Pattern(Form form, @Nullable Form source, List<Form> terms) implements Clause {}

  /** A function with a binding for its result, or else a predicate. */
  record Expression(Form form, Form call, @Nullable Binding binding) implements Clause {}

  /** All of its variables that are not shared are its own. */
  record Not(Form form, @Nullable Form source, List<Form> shared, List<Clause> clauses)
      implements Clause {}

  /** The first {@code required} of the shared variables must be bound outside it. */
  record Or(
      Form form,
      @Nullable Form source,
      List<Form> shared,
      int required,
      List<List<Clause>> branches)
      implements Clause {}

  record RuleCall(Form form, @Nullable Form source, String name, List<Form> arguments)
      implements Clause {}
}
