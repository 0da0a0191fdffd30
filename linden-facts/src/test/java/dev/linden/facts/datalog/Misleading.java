package dev.linden.facts.datalog;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import java.util.Collection;
import java.util.Random;

/** A source whose statistics are random, so that a few facts get the plans of any number. */
record Misleading(Source source, Random random) implements Source {

  @Override
  public long estimate(Attribute attribute, Object low, Object high) {
    return 1L << random.nextInt(30);
  }

  @Override
  public long distinctValues(Attribute attribute) {
    return 1L << random.nextInt(30);
  }

  @Override
  public long distinctEntities(Attribute attribute) {
    return 1L << random.nextInt(30);
  }

  @Override
  public Object origin() {
    return source.origin();
  }

  @Override
  public boolean isHistory() {
    return source.isHistory();
  }

  @Override
  public Attribute attribute(Symbol name) {
    return source.attribute(name);
  }

  @Override
  public Collection<Attribute> attributes() {
    return source.attributes();
  }

  @Override
  public Cursor byEntity(Attribute attribute) {
    return source.byEntity(attribute);
  }

  @Override
  public Cursor byValue(Attribute attribute) {
    return source.byValue(attribute);
  }

  @Override
  public Cursor of(long entity) {
    return source.of(entity);
  }
}
