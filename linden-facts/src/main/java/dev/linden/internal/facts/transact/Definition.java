package dev.linden.internal.facts.transact;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How the transactor treats an attribute: as declared, and else as its first use showed.
 *
 * @param type null unless declared
 * @param used whether it has ever had a value, after which {@code ref} cannot change
 * @param fixed whether its cardinality is declared; if not, a collection makes it {@code many}
 * @param identity whether a new entity with one of its values is the entity that has it
 * @param oneSince before this transaction it may have had many values
 * @param uniqueSince before this transaction its values may have been shared
 */
public record Definition(
    Attribute attribute,
    @Nullable ValueType type,
    boolean used,
    boolean fixed,
    boolean identity,
    long oneSince,
    long uniqueSince) {

  private static final Symbol ONE = new Symbol("db.cardinality/one");
  private static final Symbol MANY = new Symbol("db.cardinality/many");
  private static final Symbol IDENTITY = new Symbol("db.unique/identity");
  private static final Symbol VALUE = new Symbol("db.unique/value");

  static Definition unknown(Symbol name) {
    return new Definition(
        new Attribute(name, false, false, false, false), null, false, false, false, 0, 0);
  }

  static Definition builtIn(Symbol name, ValueType type, boolean identity) {
    Attribute attribute = new Attribute(name, false, type == ValueType.REF, identity, false);
    return new Definition(attribute, type, true, true, identity, 0, 0);
  }

  public Symbol name() {
    return attribute.name();
  }

  boolean many() {
    return attribute.many();
  }

  boolean ref() {
    return attribute.ref();
  }

  /** Whether it is known if it is a ref. */
  boolean isSettled() {
    return used || type != null || attribute.component();
  }

  /** Whether this attribute and a keyword can be a lookup ref, and not just two keywords. */
  boolean mayName(Symbol keyword) {
    return attribute.unique() && (type == null || ref() || type.admits(keyword));
  }

  boolean allows(@Nullable Definition next) {
    return !used || (next != null && next.used && next.ref() == ref());
  }

  Definition usedAs(boolean ref, boolean many) {
    Attribute now = new Attribute(name(), many, ref, attribute.unique(), attribute.component());
    return new Definition(now, type, true, fixed, identity, oneSince, uniqueSince);
  }

  /** What it becomes when these are all its {@link Db#TRAITS}, each given as a keyword. */
  Definition declared(Map<?, ?> traits) {
    Object typeName = traits.get(Db.VALUE_TYPE);
    ValueType declared = typeName == null ? null : ValueType.named(typeName);
    Object cardinality = oneOf(traits, Db.CARDINALITY, ONE, MANY);
    Object unique = oneOf(traits, Db.UNIQUE, IDENTITY, VALUE);
    boolean component = Objects.equals(traits.get(Db.IS_COMPONENT), true);
    boolean ref = declared == null ? component || (used && ref()) : declared == ValueType.REF;
    if (component && !ref) {
      throw new Refusal("%s cannot be a component, for it is not a ref", name());
    } else if (used && ref != ref()) {
      throw new Refusal(
          "%s has held "
              + (ref ? "plain values, so it cannot become a ref" : "refs, so it must stay a ref")
              + ": use a new attribute",
          name());
    }
    boolean many = cardinality == null ? many() : cardinality.equals(MANY);
    return new Definition(
        new Attribute(name(), many, ref, unique != null, component),
        declared,
        used,
        cardinality != null,
        IDENTITY.equals(unique),
        oneSince,
        uniqueSince);
  }

  /** The same, noting which of its limits begin with this transaction. */
  Definition succeeding(Definition old, long t) {
    boolean narrows = old.used && old.many() && !many();
    boolean parts = old.used && !old.attribute.unique() && attribute.unique();
    return new Definition(
        attribute, type, used, fixed, identity, narrows ? t : oneSince, parts ? t : uniqueSince);
  }

  /** What can be relied on in a view of the past. */
  Attribute asOf(long t) {
    boolean unique = attribute.unique() && t >= uniqueSince;
    return new Attribute(name(), many() || t < oneSince, ref(), unique, attribute.component());
  }

  private static @Nullable Object oneOf(Map<?, ?> traits, Symbol trait, Symbol one, Symbol other) {
    Object given = traits.get(trait);
    if (given != null && !given.equals(one) && !given.equals(other)) {
      throw new Refusal("%s is %s or %s, not %s", trait, one, other, given);
    }
    return given;
  }

  void check(Object value) {
    if (type != null && !type.admits(value)) {
      throw new Refusal("%s is declared %s, and %s is not one", name(), type.keyword(), value);
    }
  }

  /** As it is stored. */
  public List<Object> toValue() {
    return List.of(
        name(),
        many(),
        ref(),
        attribute.unique(),
        attribute.component(),
        type == null ? "" : type.name(),
        used,
        fixed,
        identity,
        oneSince,
        uniqueSince);
  }

  public static Definition ofValue(Object value) {
    List<?> fields = (List<?>) value;
    IntFunction<Boolean> flag = index -> (Boolean) fields.get(index);
    String type = (String) fields.get(5);
    return new Definition(
        new Attribute(
            (Symbol) fields.get(0), flag.apply(1), flag.apply(2), flag.apply(3), flag.apply(4)),
        type.isEmpty() ? null : ValueType.valueOf(type),
        flag.apply(6),
        flag.apply(7),
        flag.apply(8),
        (Long) fields.get(9),
        (Long) fields.get(10));
  }
}
