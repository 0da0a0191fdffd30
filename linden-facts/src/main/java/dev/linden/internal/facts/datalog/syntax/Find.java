package dev.linden.internal.facts.datalog.syntax;

import dev.linden.Symbol;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.edn.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a query gives back.
 *
 * @param keys one for each element, or none
 */
public record Find(Shape shape, List<Element> elements, List<Object> keys) {

  /** The four forms of {@code :find}. */
  public enum Shape {
    RELATION,
    COLLECTION,
    TUPLE,
    SCALAR;

    public boolean isSingle() {
      return this == TUPLE || this == SCALAR;
    }
  }

  /** The names of the inputs that are pull patterns. */
  public Set<String> patterns() {
    Set<String> names = new HashSet<>();
    for (Element element : elements) {
      if (element instanceof Element.Pulled pull && !pull.pattern().name().isEmpty()) {
        names.add(pull.pattern().name());
      }
    }
    return names;
  }

  static Find parse(Sections sections) {
    List<Form> forms = sections.get("find");
    Shape shape = Shape.RELATION;
    if (forms.size() == 2 && forms.get(1).name().equals(".")) {
      shape = Shape.SCALAR;
      forms = forms.subList(0, 1);
    } else if (forms.size() == 1 && forms.get(0).isSequence() && !Words.isCall(forms.get(0))) {
      forms = forms.get(0).items();
      boolean many = forms.size() == 2 && forms.get(1).name().equals("...");
      shape = many ? Shape.COLLECTION : Shape.TUPLE;
      forms = many ? forms.subList(0, 1) : forms;
    }
    if (forms.isEmpty()) {
      throw sections
          .place("find")
          .error("a query needs something to :find, as in [:find ?e :where [?e :name]]");
    }
    return new Find(
        shape, forms.stream().map(Element::parse).toList(), keys(sections, shape, forms.size()));
  }

  private static List<Object> keys(Sections sections, Shape shape, int count) {
    List<Object> keys = new ArrayList<>();
    for (String section : List.of("keys", "strs", "syms")) {
      for (Form key : sections.get(section)) {
        if (!(key.value() instanceof Name
            || key.value() instanceof Symbol
            || key.value() instanceof String)) {
          throw key.error("a key is a name, but this is " + key);
        }
        String name = String.valueOf(key.value());
        keys.add(section.equals("strs") ? name : new Symbol(name));
      }
      if (!keys.isEmpty() && (shape == Shape.SCALAR || shape == Shape.COLLECTION)) {
        throw sections
            .place(section)
            .error("keys name the columns of rows, and this :find gives no rows");
      } else if (!keys.isEmpty() && (keys.size() != count || Set.copyOf(keys).size() != count)) {
        throw sections
            .place(section)
            .error("this needs " + count + " different keys, one for each element of :find");
      }
    }
    return List.copyOf(keys);
  }
}
