package dev.linden.internal.facts.transact;

import dev.linden.internal.facts.edn.EdnPrinter;
import dev.linden.internal.facts.edn.EdnReader;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.value.Text;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where in a transaction something was said.
 *
 * @param index of the outermost form, from 0
 * @param form the map or list that said it, which may lie inside that one
 * @param key in a map, the key under which it was said
 */
record Place(int index, @Nullable Object form, @Nullable Object key) {

  Place under(Object key) {
    return new Place(index, form, key);
  }

  Place inside(Object nested) {
    return new Place(index, nested, null);
  }

  /** The text is read a second time, so that a transaction that succeeds keeps no positions. */
  String in(Request request) {
    if (request.text() == null) {
      return "form " + (index + 1) + ", " + Text.brief(EdnPrinter.print(form));
    }
    Form outermost = EdnReader.form(request.text()).get(index);
    Form found = find(outermost).orElse(outermost);
    for (int i = 0; key != null && i < found.size(); i += 2) {
      if (key.equals(found.get(i).value())) {
        return lineAndColumn(found.get(i));
      }
    }
    return lineAndColumn(found);
  }

  private Optional<Form> find(Form within) {
    return Objects.equals(within.value(), form)
        ? Optional.of(within)
        : within.items().stream().flatMap(item -> find(item).stream()).findFirst();
  }

  private static String lineAndColumn(Form form) {
    return "line " + form.line() + ", column " + form.column();
  }
}
