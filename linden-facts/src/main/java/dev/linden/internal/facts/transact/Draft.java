package dev.linden.internal.facts.transact;

import dev.linden.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The schema as one transaction is changing it. */
final class Draft {

  private final Schema before;
  private final Map<Symbol, Definition> changed = new LinkedHashMap<>();

  Draft(Schema before) {
    this.before = before;
  }

  Definition before(Symbol name) {
    Definition known = before.find(name);
    return known == null ? Definition.unknown(name) : known;
  }

  Definition get(Symbol name) {
    Definition definition = changed.get(name);
    return definition == null ? before(name) : definition;
  }

  Definition put(Definition definition) {
    changed.put(definition.name(), definition);
    return definition;
  }

  List<Definition> firstUsed() {
    List<Definition> fresh = new ArrayList<>(changed.values());
    fresh.removeIf(definition -> !definition.used() || before(definition.name()).used());
    return fresh;
  }

  /** Those that differ from what the stream had. */
  List<Definition> changes(long t) {
    List<Definition> changes = new ArrayList<>(changed.values());
    changes.removeIf(definition -> definition.equals(before(definition.name())));
    changes.replaceAll(definition -> definition.succeeding(before(definition.name()), t));
    return changes;
  }
}
