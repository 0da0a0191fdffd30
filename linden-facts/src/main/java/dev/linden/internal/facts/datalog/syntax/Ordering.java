package dev.linden.internal.facts.datalog.syntax;

import dev.linden.Symbol;
import dev.linden.internal.facts.edn.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One key of {@code :order-by}: a column of {@code :find}, from 0. */
public record Ordering(int column, boolean descending) {

  /** Reads {@code ?a :desc ?b}, with or without brackets around all of it or around each key. */
  static List<Ordering> parse(List<Form> forms, List<Element> elements) {
    List<Ordering> keys = new ArrayList<>();
    for (Form form : forms) {
      if (form.isSequence() && !Words.isCall(form)) {
        keys.addAll(parse(form.items(), elements));
      } else if (Sections.isDirection(form) && !keys.isEmpty()) {
        int column = keys.remove(keys.size() - 1).column();
        keys.add(new Ordering(column, new Symbol("desc").equals(form.value())));
      } else {
        keys.add(new Ordering(column(form, elements), false));
      }
    }
    return keys;
  }

  private static int column(Form key, List<Element> elements) {
    for (int i = 0; i < elements.size(); i++) {
      Element element = elements.get(i);
      Form written = element instanceof Element.Pulled ? element.variable() : element.form();
      if (Objects.equals(key.value(), written.value())) {
        return i;
      }
    }
    throw key.error(":order-by takes elements of :find, and " + key + " is not one");
  }
}
