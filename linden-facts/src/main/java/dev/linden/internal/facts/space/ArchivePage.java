package dev.linden.internal.facts.space;

import dev.linden.Entry;
import dev.linden.Step;
import dev.linden.Symbol;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.facts.transact.Db;
import dev.linden.internal.facts.transact.Plain;
import dev.linden.internal.json.Json;
import dev.linden.internal.json.ValueJson;
import dev.linden.internal.ring.Remnant;
import dev.linden.internal.value.Limits;
import dev.linden.internal.value.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** One transaction. A tuple's id is its temporary id too, and finds it if it is there already. */
final class ArchivePage {
  final List<Object> forms = new ArrayList<>();
  private final Source before;
  private final Set<Symbol> declared = new HashSet<>();
  private final Set<UUID> named = new HashSet<>();

  ArchivePage(Source before) {
    this.before = before;
  }

  void add(Remnant remnant) {
    Entry entry = remnant.entry();
    if (entry != null) {
      String tuple = tuple(entry.id());
      Vocabulary.facts(entry).forEach((name, value) -> add(tuple, name, value));
    }
    List<Step> steps = remnant.steps();
    for (int i = 0; i < steps.size(); i++) {
      Long step = -1L - forms.size();
      Vocabulary.facts(steps.get(i)).forEach((name, value) -> add(step, name, value));
      Instant until = i + 1 < steps.size() ? steps.get(i + 1).at() : remnant.followedAt();
      if (until != null) {
        add(step, Vocabulary.UNTIL, until);
      }
    }
  }

  private String tuple(UUID id) {
    String text = id.toString();
    if (named.add(id)) {
      add(text, Vocabulary.ID, text);
    }
    return text;
  }

  void add(Object entity, Symbol name, Object value) {
    if (declared.add(name) && before.attribute(name) == null) {
      forms.add(declaration(name));
    }
    Object stored = value instanceof UUID ref ? tuple(ref) : storable(value);
    forms.add(List.of(Db.ADD, entity, name, stored));
  }

  /** A value that a stream refuses must not stop the ring for ever, so it is kept as JSON. */
  private static Object storable(Object value) {
    return Plain.accepts(value)
        ? value
        : Text.cut(Json.write(out -> ValueJson.write(value, out)), Limits.MAX_BYTES);
  }

  /** Every attribute is declared, so that no tag's value is taken for an entity or for several. */
  static Map<Symbol, Object> declaration(Symbol name) {
    String type = Vocabulary.attribute(name).ref() ? "db.type/ref" : "db.type/any";
    Map<Symbol, Object> traits = new HashMap<>();
    traits.put(Db.IDENT, name);
    traits.put(new Symbol("db/valueType"), new Symbol(type));
    traits.put(new Symbol("db/cardinality"), new Symbol("db.cardinality/one"));
    if (name.equals(ArchiveBook.SLOT) || name.equals(Vocabulary.ID)) {
      traits.put(new Symbol("db/unique"), new Symbol("db.unique/identity"));
    }
    return traits;
  }
}
