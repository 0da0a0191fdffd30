package dev.linden.internal.facts.transact;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The attributes that a stream has declared or used. Immutable. */
public final class Schema {

  /** What every stream begins with. */
  public static final Schema BUILT_IN =
      new Schema(Map.of())
          .with(
              List.of(
                  Definition.builtIn(Db.IDENT, ValueType.KEYWORD, true),
                  Definition.builtIn(Db.VALUE_TYPE, ValueType.REF, false),
                  Definition.builtIn(Db.CARDINALITY, ValueType.REF, false),
                  Definition.builtIn(Db.UNIQUE, ValueType.REF, false),
                  Definition.builtIn(Db.IS_COMPONENT, ValueType.BOOLEAN, false),
                  Definition.builtIn(Db.TX_INSTANT, ValueType.INSTANT, false),
                  Definition.builtIn(Db.BY, ValueType.STRING, false),
                  Definition.builtIn(Db.REQUEST, ValueType.STRING, true)));

  private final Map<Symbol, Definition> definitions;
  private final Map<Symbol, Attribute> attributes;

  private Schema(Map<Symbol, Definition> definitions) {
    this.definitions = definitions;
    Map<Symbol, Attribute> byName = new LinkedHashMap<>();
    definitions.forEach((name, definition) -> byName.put(name, definition.attribute()));
    this.attributes = Collections.unmodifiableMap(byName);
  }

  public Schema with(Collection<Definition> changed) {
    if (changed.isEmpty()) {
      return this;
    }
    Map<Symbol, Definition> next = new LinkedHashMap<>(definitions);
    changed.forEach(definition -> next.put(definition.name(), definition));
    return new Schema(next);
  }

  /** Whether it leaves Linden's own attributes alone, and keeps refs and plain values apart. */
  public boolean continues(Schema earlier) {
    return equals(earlier)
        || (Db.RESERVED.stream().allMatch(name -> Objects.equals(find(name), earlier.find(name)))
            && definitions.values().containsAll(BUILT_IN.definitions.values())
            && earlier.definitions.values().stream().allMatch(old -> old.allows(find(old.name()))));
  }

  @Nullable Definition find(Symbol name) {
    return definitions.get(name);
  }

  public List<Definition> definitions() {
    return List.copyOf(definitions.values());
  }

  public Map<Symbol, Attribute> attributes() {
    return attributes;
  }

  public Map<Symbol, Attribute> attributesAsOf(long t) {
    Map<Symbol, Attribute> then = new LinkedHashMap<>();
    definitions.forEach((name, definition) -> then.put(name, definition.asOf(t)));
    return then;
  }
}
