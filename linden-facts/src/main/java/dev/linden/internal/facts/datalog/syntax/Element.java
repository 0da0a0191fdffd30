package dev.linden.internal.facts.datalog.syntax;

import dev.linden.internal.facts.edn.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of {@code :find}. */
public sealed interface Element {

  Form form();

  Form variable();

  record Plain(Form form) implements Element {
    @Override
    public Form variable() {
      return form;
    }
  }

  /** As in {@code (max 3 ?x)}, where 3 is an argument. */
  record Aggregated(Form form, String name, List<Form> arguments, Form variable)
      implements Element {}

  /** The pattern is a vector, or the name of an input. */
  record Pulled(Form form, @Nullable Form source, Form variable, Form pattern) implements Element {}

  static Element parse(Form form) {
    if (!Words.isCall(form)) {
      return new Plain(Words.variable(form));
    }
    String name = form.get(0).name();
    int last = form.size() - 1;
    if (!name.equals("pull")) {
      if (last == 0) {
        throw form.error("an aggregate needs a variable, as in (count ?x)");
      }
      return new Aggregated(
          form, name, form.items().subList(1, last), Words.variable(form.get(last)));
    }
    Form source = last == 3 && Words.isSource(form.get(1)) ? form.get(1) : null;
    if (last != 2 && source == null) {
      throw form.error("pull takes a variable and a pattern, as in (pull ?e [*])");
    }
    return new Pulled(
        form, source, Words.variable(form.get(last - 1)), Words.unquoted(form.get(last)));
  }
}
