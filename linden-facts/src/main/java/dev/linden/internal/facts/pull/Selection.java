package dev.linden.internal.facts.pull;

import dev.linden.Symbol;
import dev.linden.internal.facts.datalog.function.Arguments;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.source.Attribute;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One attribute of a pull pattern.
 *
 * @param key what it is called in the result
 * @param limit the most values to give
 * @param otherwise what to give if there is none; null to leave the key out
 * @param nested the pattern for the entities that it refers to, if one is given
 * @param recursion how many levels down the enclosing pattern applies again; 0 for none
 */
record Selection(
    Symbol attribute,
    boolean reverse,
    Object key,
    long limit,
    @Nullable Object otherwise,
    @Nullable PullPattern nested,
    long recursion) {

  /** As in Datomic. */
  static final long DEFAULT_LIMIT = 1_000;

  static Selection of(Symbol attribute) {
    return new Selection(attribute, false, attribute, DEFAULT_LIMIT, null, null, 0);
  }

  /**
   * Reads {@code :a}, {@code [:a :as "b" :limit 5 :default 0]}, or the older {@code (limit :a 5)}.
   */
  static Selection parse(Form form, @Nullable PullPattern nested, long recursion) {
    boolean older =
        form.isSequence() && form.size() == 3 && !(form.get(0).value() instanceof Symbol);
    Form name = form.isSequence() && form.size() > 0 ? form.get(older ? 1 : 0) : form;
    if (!(name.value() instanceof Symbol written) || (form.isSequence() && form.size() % 2 == 0)) {
      throw form.error(
          form
              + " is no part of a pull pattern: write *, :name, [:name :as \"n\"] or {:friend [:name]}");
    }
    Object key = written;
    long limit = DEFAULT_LIMIT;
    Object otherwise = null;
    for (int i = 1; i < form.size(); i += 2) {
      Form option = form.get(older ? 0 : i);
      Form value = form.get(i + 1);
      switch (String.valueOf(option.value())) {
        case "as" -> key = Objects.requireNonNullElse(constant(value), key);
        case "default" -> otherwise = constant(value);
        case "limit" -> limit = value.value() == null ? Long.MAX_VALUE : positive(value);
        default ->
            throw option.error(option + " is no option of pull: use :as, :limit or :default");
      }
    }
    Symbol attribute = Attribute.forward(written);
    return new Selection(
        attribute, !attribute.equals(written), key, limit, otherwise, nested, recursion);
  }

  static long positive(Form form) {
    if (form.value() instanceof Long number && number > 0) {
      return number;
    }
    throw form.error("a whole number from 1 was expected, but this is " + form);
  }

  private static @Nullable Object constant(Form form) {
    try {
      return Arguments.value(form.value());
    } catch (IllegalArgumentException e) {
      throw form.error(String.valueOf(e.getMessage()));
    }
  }
}
