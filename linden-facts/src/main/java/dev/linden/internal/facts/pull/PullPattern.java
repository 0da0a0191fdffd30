package dev.linden.internal.facts.pull;

import dev.linden.Symbol;
import dev.linden.internal.facts.datalog.syntax.Words;
import dev.linden.internal.facts.edn.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What to pull of an entity. Immutable. */
public final class PullPattern {

  static final PullPattern EVERYTHING = new PullPattern(true, List.of());

  static final PullPattern REFERENCE = parse(Words.read("[:db/id :db/ident]"));

  private static final Function<String, PullPattern> PARSED = Words.cached(PullPattern::parse);

  final boolean wildcard;
  final List<Selection> selections;

  private PullPattern(boolean wildcard, List<Selection> selections) {
    this.wildcard = wildcard;
    this.selections = selections;
  }

  /** From EDN text, or from what was read of it. */
  public static PullPattern of(@Nullable Object input) {
    return PARSED.apply(Words.text(input));
  }

  public static PullPattern parse(Form form) {
    if (!form.isSequence()) {
      throw form.error(
          "a pull pattern is a vector such as [:name {:friend [*]}], but this is " + form);
    }
    boolean wildcard = false;
    List<Selection> selections = new ArrayList<>();
    for (Form item : form.items()) {
      if (is("*", item)) {
        wildcard = true;
      } else if (item.value() instanceof Map) {
        for (int i = 0; i < item.size(); i += 2) {
          selections.add(join(item.get(i), item.get(i + 1)));
        }
      } else {
        selections.add(Selection.parse(item, null, 0));
      }
    }
    return new PullPattern(wildcard, List.copyOf(selections));
  }

  private static Selection join(Form attribute, Form how) {
    if (is("...", how)) {
      return Selection.parse(attribute, null, Long.MAX_VALUE);
    }
    return how.value() instanceof Number
        ? Selection.parse(attribute, null, Selection.positive(how))
        : Selection.parse(attribute, parse(how), 0);
  }

  private static boolean is(String word, Form form) {
    return form.name().equals(word) || word.equals(form.value());
  }

  boolean selects(Symbol attribute) {
    return selections.stream()
        .anyMatch(selection -> !selection.reverse() && selection.attribute().equals(attribute));
  }
}
