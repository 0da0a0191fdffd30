package dev.linden.internal.facts.space;

import dev.linden.Symbol;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.source.Attribute;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Wishes for what pull patterns read: each ref that they follow makes one more way. */
record Pulls(Wishlist wishes) {

  void pull(Term entity, Form pattern, Conjunction given) {
    Conjunction way = given.copy();
    way.read.add(entity);
    wishes.add(way);
    for (Form item : pattern.items()) {
      if (item.value() instanceof Map) {
        for (int i = 0; i < item.size(); i += 2) {
          follow(entity, item.get(i), item.get(i + 1), way);
        }
      } else {
        follow(entity, item, null, way);
      }
    }
  }

  private void follow(Term entity, Form attribute, @Nullable Form nested, Conjunction given) {
    Object written = attribute.value();
    for (Form part : attribute.items()) {
      written = written instanceof Symbol ? written : part.value();
    }
    if (!(written instanceof Symbol name)) {
      wishes.name(null);
      return;
    }
    Symbol forward = Attribute.forward(name);
    wishes.name(forward);
    if (nested != null && !nested.isSequence()) {
      wishes.everyTuple();
    } else if (Vocabulary.attribute(forward).ref() && (nested != null || !forward.equals(name))) {
      Term other = new Term();
      Conjunction way = given.copy();
      way.facts.add(
          forward.equals(name)
              ? new Conjunction.Fact(entity, forward, other)
              : new Conjunction.Fact(other, forward, entity));
      wishes.add(way);
      if (nested != null) {
        pull(other, nested, way);
      }
    }
  }
}
