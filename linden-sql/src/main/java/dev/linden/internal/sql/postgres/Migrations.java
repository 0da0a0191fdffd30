package dev.linden.internal.sql.postgres;

import dev.linden.internal.sql.SqlFile;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.StoreSpec;
import java.sql.SQLException;
import java.util.List;

/** Brings a space's schema to the version that this code needs. */
final class Migrations {

  /** The scripts of each version, from 1, in the folder of that number. */
  private static final List<List<String>> VERSIONS =
      List.of(
          List.of(
              "tables",
              "ring",
              "writing",
              "feed",
              "checkpoints",
              "reading",
              "logs",
              "erasing",
              "plans"));

  private Migrations() {}

  static String schemaOf(StoreSpec spec) {
    return spec.name().equals(StoreSpec.DEFAULT_NAME) ? "linden" : "linden_" + spec.name();
  }

  /** Takes no lock, and needs no right to create, when the schema is current. */
  static void apply(Database database, StoreSpec spec) {
    int version = database.call(Database.BRIEF, Migrations::version);
    if (version == 0 && !spec.create()) {
      throw database.refusal(
          "there is no space named \"" + spec.name() + "\": putting a tuple makes it");
    }
    if (version < VERSIONS.size()) {
      version =
          database.lend(
              Database.LONG,
              lent -> database.inTransaction(lent, session -> migrate(session, spec)));
    }
    if (version > VERSIONS.size()) {
      throw database.refusal(
          "the space \"%s\" has schema version %d, and this Linden knows only %d: upgrade Linden"
              .formatted(spec.name(), version, VERSIONS.size()));
    }
  }

  static boolean isInstalled(Session session) throws SQLException {
    return session.one("installed", row -> row.getBoolean(2));
  }

  private static int version(Session session) throws SQLException {
    return isInstalled(session) ? session.one("version", row -> row.getInt(1)) : 0;
  }

  private static int migrate(Session session, StoreSpec spec) throws SQLException {
    String schema = schemaOf(spec);
    session.run("lock for migration");
    if (!session.one("installed", row -> row.getBoolean(1))) {
      session.run("create schema");
    }
    int version = version(session);
    for (; version < VERSIONS.size(); version++) {
      for (String script : VERSIONS.get(version)) {
        String resource = (version + 1) + "/" + script + ".sql";
        session.runScript(SqlFile.read(Migrations.class, resource, schema).text());
      }
      session.run("record migration", version + 1);
      if (version == 0 && spec.clock() != null) {
        session.run("date first slot", Micros.of(spec.clock().instant()));
      }
    }
    return version;
  }
}
