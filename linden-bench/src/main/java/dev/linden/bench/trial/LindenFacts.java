package dev.linden.bench.trial;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.facts.Changes;
import dev.linden.facts.Entity;
import dev.linden.facts.FactStream;
import dev.linden.facts.Facts;
import dev.linden.facts.Query;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A stream in a space on a SQLite file. */
public final class LindenFacts implements FactBase {

  private final Space space;
  private final Facts facts;
  private final FactStream stream;

  private LindenFacts(Path path) {
    space = Linden.open(path + ".db");
    facts = Facts.on(space);
    stream = facts.stream("census");
  }

  public static void main(String[] args) {
    Dialogue.hold(new FactTasks(LindenFacts::new));
  }

  @Override
  public void transact(String edn) {
    stream.transact(edn);
  }

  @Override
  public void add(List<Map<String, Object>> entities) {
    Changes changes = Changes.of();
    for (Map<String, Object> attributes : entities) {
      Entity entity = Entity.of();
      attributes.forEach(entity::set);
      changes.add(entity);
    }
    stream.transact(changes);
  }

  @Override
  public Supplier<? extends Iterable<?>> query(String query, @Nullable String rules) {
    Object[] inputs =
        rules == null ? new Object[] {stream.database()} : new Object[] {stream.database(), rules};
    return () -> Query.of(query).run(inputs).rows();
  }

  @Override
  public void close() {
    facts.close();
    space.close();
  }
}
