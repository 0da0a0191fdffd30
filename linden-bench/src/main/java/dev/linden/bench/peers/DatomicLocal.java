package dev.linden.bench.peers;

import clojure.java.api.Clojure;
import clojure.lang.IFn;
import clojure.lang.Keyword;
import clojure.lang.PersistentArrayMap;
import clojure.lang.PersistentVector;
import dev.linden.Symbol;
import dev.linden.bench.arena.Program;
import dev.linden.bench.trial.Dialogue;
import dev.linden.bench.trial.FactBase;
import dev.linden.bench.trial.FactTasks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Datomic Local. Its queries are read once, and their clauses are in the order that suits it. */
public final class DatomicLocal implements FactBase {

  public static final Entrant ON_DISK =
      new Entrant("Datomic Local, on disk", Program.java(DatomicLocal.class, "disk"));
  public static final Entrant IN_MEMORY =
      new Entrant("Datomic Local, in memory", Program.java(DatomicLocal.class, "memory"));

  private final Object connection;

  private DatomicLocal(Path path, boolean durable) {
    Object client =
        api("client")
            .invoke(
                map(
                    Map.of(
                        "server-type",
                        new Symbol("datomic-local"),
                        "system",
                        String.valueOf(path.getFileName()),
                        "storage-dir",
                        durable ? String.valueOf(path.getParent()) : new Symbol("mem"))));
    Object name = map(Map.of("db-name", "census"));
    api("create-database").invoke(client, name);
    connection = api("connect").invoke(client, name);
  }

  public static void main(String[] args) {
    Clojure.var("clojure.core", "require").invoke(Clojure.read("datomic.client.api"));
    Dialogue.hold(new FactTasks(path -> new DatomicLocal(path, args[0].equals("disk"))));
  }

  private static IFn api(String name) {
    return Clojure.var("datomic.client.api", name);
  }

  private static Object map(Map<String, ?> entries) {
    Object[] pairs = new Object[2 * entries.size()];
    int next = 0;
    for (Map.Entry<String, ?> entry : entries.entrySet()) {
      pairs[next++] = Keyword.intern(entry.getKey());
      pairs[next++] =
          entry.getValue() instanceof Symbol keyword
              ? Keyword.intern(keyword.name())
              : entry.getValue();
    }
    return new PersistentArrayMap(pairs);
  }

  @Override
  public void transact(String edn) {
    api("transact").invoke(connection, map(Map.of("tx-data", Clojure.read(edn))));
  }

  @Override
  public void add(List<Map<String, Object>> entities) {
    Object data = PersistentVector.create(entities.stream().map(DatomicLocal::map).toList());
    api("transact").invoke(connection, map(Map.of("tx-data", data)));
  }

  @Override
  public Supplier<? extends Iterable<?>> query(String query, @Nullable String rules) {
    Object database = api("db").invoke(connection);
    Object inputs =
        rules == null
            ? PersistentVector.create(database)
            : PersistentVector.create(database, Clojure.read(rules));
    Object request = map(Map.of("query", Clojure.read(query), "args", inputs));
    IFn q = api("q");
    return () -> (Iterable<?>) q.invoke(request);
  }

  /** Its files are released when the process ends. */
  @Override
  public void close() {}
}
