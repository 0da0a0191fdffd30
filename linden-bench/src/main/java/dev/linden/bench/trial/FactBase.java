package dev.linden.bench.trial;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A new database of facts that speaks Datomic's dialect. */
public interface FactBase extends AutoCloseable {

  void transact(String edn);

  /** One transaction of new entities, through the API for programs. */
  void add(List<Map<String, Object>> entities);

  /** Each call of the result runs the query against the present facts, and gives its rows. */
  Supplier<? extends Iterable<?>> query(String query, @Nullable String rules);

  @Override
  void close();
}
