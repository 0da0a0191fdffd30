package dev.linden.internal.facts.transact;

import dev.linden.facts.Datom;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.transact.Statement.Verb;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Objects;

/** Retracts an entity: its facts, the refs to it, and its components in the same way. */
final class Removal {

  private final Before before;
  private final List<Statement> statements;
  private final LongSet removed = new LongOpenHashSet();

  Removal(Before before, List<Statement> statements) {
    this.before = before;
    this.statements = statements;
  }

  void remove(Subject whole, Subject from, Place place) {
    if (whole.number() == 0) {
      throw new Refusal("there is no entity %s to retract", whole.name);
    }
    if (whole.number() > Datom.transaction(0)) {
      throw new Refusal("%s is a transaction, which cannot be retracted", whole.name);
    }
    LongArrayList pending = LongArrayList.of(whole.number());
    while (!pending.isEmpty()) {
      Subject entity = new Subject(null, pending.popLong());
      if (removed.add(entity.number())) {
        clear(entity, pending, from, place);
        unlink(entity, from, place);
      }
    }
  }

  private void clear(Subject entity, LongList components, Subject from, Place place) {
    Attribute attribute = null;
    for (Cursor facts = before.source.of(entity.number()); facts.next(); ) {
      if (attribute == null || !attribute.name().equals(facts.attribute())) {
        attribute = Objects.requireNonNull(before.source.attribute(facts.attribute()));
        statements.add(new Statement(Verb.CLEAR, entity, attribute.name(), null, from, place));
      }
      if (attribute.component() && facts.ref() < Datom.transaction(0)) {
        components.add(facts.ref());
      }
    }
  }

  private void unlink(Subject entity, Subject from, Place place) {
    for (Attribute attribute : before.source.attributes()) {
      if (attribute.ref()) {
        for (long holder : before.holders(attribute.name(), entity.number())) {
          Subject owner = new Subject(null, holder);
          statements.add(new Statement(Verb.RETRACT, owner, attribute.name(), entity, from, place));
        }
      }
    }
  }
}
