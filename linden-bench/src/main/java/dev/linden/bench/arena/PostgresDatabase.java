package dev.linden.bench.arena;

import dev.linden.bench.trial.Sql;
import dev.linden.testkit.ThrowawayPostgres;
import java.util.function.Supplier;

/** Dropped and checkpointed, so that nobody pays for the last contender's vacuum or dirty pages. */
public final class PostgresDatabase implements Database {

  private final ThrowawayPostgres server;
  private final boolean profiled;

  PostgresDatabase(ThrowawayPostgres server, boolean profiled) {
    this.server = server;
    this.profiled = profiled;
    try (Sql admin = admin()) {
      admin.run("create");
      admin.run("checkpoint");
      if (profiled) {
        admin.run("watchStatements");
      }
    }
  }

  @Override
  public String url() {
    return server.url("trial");
  }

  /** Does the work while another connection holds one snapshot of this database. */
  public <T> T underSnapshot(Supplier<T> work) {
    try (Sql holder = connect(url())) {
      holder.run("holdSnapshot");
      T result = work.get();
      if (holder.number("snapshotAge") <= 0) {
        throw new IllegalStateException("the snapshot was not held while the work committed");
      }
      return result;
    }
  }

  @Override
  public void close() {
    try (Sql admin = admin()) {
      if (profiled) {
        admin.column("costliestStatements").forEach(System.err::println);
      }
      admin.run("awaitDisconnection");
      admin.run("drop");
    }
  }

  private Sql admin() {
    return connect(server.url("postgres"));
  }

  private static Sql connect(String url) {
    return new Sql(url, PostgresDatabase.class, "postgres.sql");
  }
}
