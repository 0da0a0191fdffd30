package dev.linden.internal.facts.datalog.syntax;

import dev.linden.internal.facts.edn.EdnPrinter;
import dev.linden.internal.facts.edn.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an input or a function's result is taken apart: {@code ?x}, {@code [?x ?y]}, {@code [?x ...]}
 * or {@code [[?x ?y]]}.
 *
 * @param many whether it is a collection, each of whose items is bound in turn
 * @param tuple whether it, or each item, is a vector with one part for each name
 * @param names variables and blanks
 */
public record Binding(boolean many, boolean tuple, List<Form> names) {

  public static Binding parse(Form form) {
    boolean many =
        form.isSequence()
            && ((form.size() == 2 && form.get(1).name().equals("..."))
                || (form.size() == 1 && form.get(0).isSequence()));
    Form item = many ? form.get(0) : form;
    List<Form> names = item.isSequence() ? Words.bounded(item).items() : List.of(item);
    if (names.isEmpty()
        || !names.stream().allMatch(name -> Words.isVariable(name) || Words.isBlank(name))) {
      throw form.error(form + " is not a binding: write ?x, [?x ?y], [?x ...] or [[?x ?y]]");
    }
    return new Binding(many, item.isSequence(), names);
  }

  /**
   * What one name is bound to.
   *
   * @throws IllegalArgumentException if the item has no such part
   */
  public @Nullable Object part(@Nullable Object item, int index) {
    if (!tuple) {
      return item;
    } else if (item instanceof List<?> parts && index < parts.size()) {
      return parts.get(index);
    }
    throw new IllegalArgumentException(
        "a vector of " + names.size() + " was expected, but this is " + EdnPrinter.brief(item));
  }
}
