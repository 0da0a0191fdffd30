package dev.linden.internal.facts.transact;

import dev.linden.Symbol;
import dev.linden.facts.Datom;
import dev.linden.internal.facts.transact.Statement.Verb;
import dev.linden.internal.value.Order;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Works out what statements really change, given what was so before them all. */
final class Effects {

  private static final Comparator<Statement> BY_ENTITY_AND_ATTRIBUTE =
      Comparator.<Statement>comparingLong(statement -> statement.entity().number())
          .thenComparing(statement -> statement.attribute().name());

  final List<Datom> datoms = new ArrayList<>();

  /** For each datom, where it was said. */
  final List<Place> places = new ArrayList<>();

  private final Before before;
  private final Draft schema;
  private final long t;

  Effects(Before before, Draft schema, long t) {
    this.before = before;
    this.schema = schema;
    this.t = t;
  }

  void apply(List<Statement> statements) {
    statements.sort(BY_ENTITY_AND_ATTRIBUTE);
    for (int from = 0, to = 0; from < statements.size(); from = to) {
      Statement first = statements.get(from);
      do {
        to++;
      } while (to < statements.size()
          && BY_ENTITY_AND_ATTRIBUTE.compare(first, statements.get(to)) == 0);
      if (to - from == 1 && first.verb() == Verb.ADD && !before.knows(first.entity().number())) {
        emit(first, first.stored(), true);
      } else {
        applyToOne(statements.subList(from, to), schema.get(first.attribute()));
      }
    }
  }

  /** The statements about one attribute of one entity. */
  private void applyToOne(List<Statement> statements, Definition definition) {
    Map<Object, Statement> added = new TreeMap<>(Order::compare);
    Map<Object, Statement> retracted = new TreeMap<>(Order::compare);
    Statement clearing = null;
    for (Statement statement : statements) {
      switch (statement.verb()) {
        case ADD -> added.putIfAbsent(statement.stored(), statement);
        case RETRACT -> retracted.putIfAbsent(statement.stored(), statement);
        case CLEAR -> clearing = statement;
        case EXPECT -> expect(statement, definition);
      }
    }
    if (!definition.many()) {
      clearing = sole(added, retracted).orElse(clearing);
    }
    Set<Object> had = had(statements, clearing != null);
    for (Object value : had) {
      Statement ending = retracted.getOrDefault(value, added.containsKey(value) ? null : clearing);
      if (ending != null) {
        emit(ending, value, false);
      }
    }
    added.forEach(
        (value, statement) -> {
          if (!had.contains(value)) {
            emit(statement, value, true);
            if (retracted.containsKey(value)) {
              emit(retracted.get(value), value, false);
            }
          }
        });
  }

  /** The statement whose value replaces the old one, if there is one. */
  private static Optional<Statement> sole(
      Map<Object, Statement> added, Map<Object, Statement> retracted) {
    List<Statement> staying = new ArrayList<>(added.values());
    staying.removeIf(statement -> retracted.containsKey(statement.stored()));
    if (staying.size() > 1) {
      Statement second = staying.get(1);
      throw new Refusal(
              "%s takes one value, but one entity is given both %s and %s: declare it"
                  + " :db.cardinality/many",
              second.attribute(), staying.get(0).stored(), second.stored())
          .at(second.place());
    }
    return staying.stream().findFirst();
  }

  /** The values that the entity had: all of them, or at least those that are spoken of. */
  private Set<Object> had(List<Statement> statements, boolean all) {
    long entity = statements.get(0).entity().number();
    Symbol attribute = statements.get(0).attribute();
    Set<Object> had = new TreeSet<>(Order::compare);
    if (all) {
      had.addAll(before.values(entity, attribute, Long.MAX_VALUE));
    } else {
      for (Statement statement : statements) {
        if (statement.value() != null) {
          before.fact(entity, attribute, statement.stored()).ifPresent(had::add);
        }
      }
    }
    return had;
  }

  private void expect(Statement statement, Definition definition) {
    if (definition.many()) {
      throw new Refusal(
              ":db/cas needs an attribute of one value, and %s has many", definition.name())
          .at(statement.place());
    }
    List<Object> values = before.values(statement.entity().number(), definition.name(), 1);
    Object actual = values.isEmpty() ? null : values.get(0);
    Object expected = statement.value() == null ? null : statement.stored();
    if (!Order.equal(expected, actual)) {
      throw new Refusal(
              ":db/cas expected %s to be %s, but it is %s", definition.name(), expected, actual)
          .at(statement.place())
          .asConflict();
    }
  }

  private void emit(Statement statement, Object value, boolean added) {
    datoms.add(statement.datom(value, t, added));
    places.add(statement.place());
  }
}
