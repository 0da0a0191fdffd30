package dev.linden.internal.facts.datalog.syntax;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.linden.facts.EdnException;
import dev.linden.internal.facts.edn.EdnPrinter;
import dev.linden.internal.facts.edn.EdnReader;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.edn.Parens;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells apart the kinds of EDN symbol in a query. */
public final class Words {

  private static final int MAX_TEXT = 100_000;

  /** Planning takes time, and running takes stack, for each. */
  private static final int MAX_PARTS = 256;

  private Words() {}

  /** Gives back a clause, a call or a binding, unless it is too long. */
  public static Form bounded(Form form) {
    if (form.size() > MAX_PARTS) {
      throw form.error(
          "this is over the limit of " + MAX_PARTS + " parts: pass data as a collection");
    }
    return form;
  }

  public static boolean isVariable(Form form) {
    return form.name().startsWith("?");
  }

  public static boolean isBlank(Form form) {
    return form.name().equals("_");
  }

  public static boolean isSource(Form form) {
    return form.name().startsWith("$");
  }

  /** Whether it could name a function or a rule. */
  static boolean isPlain(Form form) {
    return !form.name().isEmpty() && !isVariable(form) && !isBlank(form) && !isSource(form);
  }

  /** Whether it is a list in parentheses that begins with a name. */
  public static boolean isCall(Form form) {
    return form.value() instanceof Parens && form.size() > 0 && isPlain(form.get(0));
  }

  /** What is inside {@code 'form}; any other form is given back. */
  public static Form unquoted(Form form) {
    return isCall(form) && form.size() == 2 && form.get(0).name().equals("quote")
        ? form.get(1)
        : form;
  }

  static Form variable(Form form) {
    if (!isVariable(form)) {
      throw form.error("a variable such as ?x was expected, but this is " + form);
    }
    return form;
  }

  public static Form read(String text) {
    if (text.length() > MAX_TEXT) {
      throw new EdnException(
          1, 1, "the text is over the limit of " + MAX_TEXT + " characters: pass data through :in");
    }
    return unquoted(EdnReader.form(text));
  }

  /** The text of an input that may be given as text, or as what {@link EdnReader} made of it. */
  public static String text(@Nullable Object input) {
    return input instanceof String text ? text : EdnPrinter.print(input);
  }

  /** Remembers what recent texts were parsed into. Thread-safe. */
  public static <T> Function<String, T> cached(Function<Form, T> parser) {
    LoadingCache<String, T> cache =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_TEXT)
            .weigher((String text, T parsed) -> text.length())
            .build(text -> parser.apply(read(text)));
    return cache::get;
  }
}
