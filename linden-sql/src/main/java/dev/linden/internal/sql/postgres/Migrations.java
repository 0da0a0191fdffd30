package dev.linden.internal.sql.postgres;

import dev.linden.internal.sql.SqlFile;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.StoreSpec;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Brings a space's schema to the version that this code needs. */
public final class Migrations {

  /** The scripts of each version, from 1, in the folder of that number. */
  private static final List<List<String>> VERSIONS =
      List.of(
          List.of(
              "schema",
              "tables",
              "ring",
              "writing",
              "feed",
              "checkpoints",
              "reading",
              "logs",
              "erasing",
              "views",
              "input",
              "put",
              "plans"));

  private static final String NO_RIGHT = "42501";

  private Migrations() {}

  /** Every migration, and the grants for the role if there is one. */
  public static String script(StoreSpec spec, @Nullable String role) {
    SqlFile parts = SqlFile.read(Migrations.class, "script.sql", schemaOf(spec));
    StringJoiner script = new StringJoiner("\n");
    for (int version = 1; version <= VERSIONS.size(); version++) {
      script.add(migration(spec, version));
      script.add(parts.get("record migration").formatted(Integer.toString(version)) + "\n");
    }
    if (role != null) {
      script.add(parts.get("grant").formatted(Roles.quote(role)) + "\n");
    }
    return script.toString();
  }

  private static String migration(StoreSpec spec, int version) {
    StringJoiner scripts = new StringJoiner("\n");
    for (String script : VERSIONS.get(version - 1)) {
      String resource = version + "/" + script + ".sql";
      scripts.add(SqlFile.read(Migrations.class, resource, schemaOf(spec)).text());
    }
    return scripts.toString();
  }

  static String schemaOf(StoreSpec spec) {
    return spec.name().equals(StoreSpec.DEFAULT_NAME) ? "linden" : "linden_" + spec.name();
  }

  /** Takes no lock, and needs no right to create, when the schema is current. */
  static void apply(Database database, StoreSpec spec) {
    int version = database.call(Database.BRIEF, explained(database, spec, Migrations::version));
    if (version == 0 && !spec.create()) {
      throw database.refusal(
          "there is no space named \""
              + spec.name()
              + "\": putting a tuple makes it, or the SQL that `linden schema` prints");
    }
    if (version < VERSIONS.size()) {
      version =
          database.lend(
              Database.LONG,
              lent ->
                  database.inTransaction(
                      lent, explained(database, spec, session -> migrate(session, spec))));
    }
    if (version > VERSIONS.size()) {
      throw database.refusal(
          "the space \"%s\" has schema version %d, and this Linden knows only %d: upgrade Linden"
              .formatted(spec.name(), version, VERSIONS.size()));
    }
  }

  /** The work, with the way out if the role lacks a right. */
  private static Database.Work<Integer> explained(
      Database database, StoreSpec spec, Database.Work<Integer> work) {
    return session -> {
      try {
        return work.run(session);
      } catch (SQLException e) {
        if (!Failures.has(e, NO_RIGHT)) {
          throw e;
        }
        throw database.refusal(
            ("this role may neither use nor make the space \"%s\": run `linden schema --grant ROLE`"
                    + " for that space, and have the database's owner run the SQL that it prints")
                .formatted(spec.name()));
      }
    };
  }

  static boolean isInstalled(Session session) throws SQLException {
    return session.one("installed", row -> row.getBoolean(1));
  }

  private static int version(Session session) throws SQLException {
    return isInstalled(session) ? session.one("version", row -> row.getInt(1)) : 0;
  }

  private static int migrate(Session session, StoreSpec spec) throws SQLException {
    session.run("lock for migration");
    int version = version(session);
    for (; version < VERSIONS.size(); version++) {
      session.runScript(migration(spec, version + 1));
      session.run("record migration", version + 1);
      if (version == 0 && spec.clock() != null) {
        session.run("date first slot", Micros.of(spec.clock().instant()));
      }
    }
    return version;
  }
}
