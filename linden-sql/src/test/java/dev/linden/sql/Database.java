package dev.linden.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Filter;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.internal.sql.postgres.PostgresProvider;
import dev.linden.internal.sql.sqlite.SqliteProvider;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.StoreSpec;
import dev.linden.testkit.ThrowawayPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** A new, empty database, as its users reach it. */
record Database(String url, Path folder, List<String> shell) {

  static final Filter EVERYTHING = Filter.of(Template.any()).in(State.values());

  static Database postgres(Path folder) {
    ThrowawayPostgres server = ThrowawayPostgres.shared();
    String url = server.newDatabase();
    String place = url.substring("jdbc:".length());
    return new Database(
        url, folder, List.of(server.program("psql"), "-XqAt1", "-vON_ERROR_STOP=1", "-f-", place));
  }

  static Database sqlite(Path folder) {
    String file = folder.resolve("app.db").toString();
    return new Database(
        "jdbc:sqlite:" + file, folder, List.of("sqlite3", "-bail", "-cmd", ".timeout 10000", file));
  }

  /** The same database, for another PostgreSQL role. */
  Database as(String role) {
    return new Database(url.replace("user=postgres", "user=" + role), folder, List.of());
  }

  /** The SQL, in which {@code $} before a view or function stands for a schema or a prefix. */
  String inSpace(String space, String sql) {
    return url.startsWith("jdbc:sqlite:")
        ? sql.replace("dead_letters", "deadletters").replace("$", space + "_")
        : sql.replace("$", space + ".");
  }

  Space open() {
    return Linden.open(url);
  }

  Space open(String name) {
    return Linden.at(url).name(name).open();
  }

  /** The store of the default space, on the database's clock if the given one is null. */
  Store store(InstantSource clock) {
    StoreSpec spec = new StoreSpec(url, null, StoreSpec.DEFAULT_NAME, true, clock);
    return new PostgresProvider()
        .open(spec)
        .or(() -> new SqliteProvider().open(spec))
        .orElseThrow();
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  void execute(String script) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  /** Each row as its columns' text, joined by {@code |}. */
  List<String> rows(String query, Object... arguments) throws SQLException {
    try (Connection connection = connect()) {
      return rows(connection, query, arguments);
    }
  }

  static List<String> rows(Connection connection, String query, Object... arguments)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      for (int i = 0; i < arguments.length; i++) {
        statement.setObject(i + 1, arguments[i]);
      }
      List<String> lines = new ArrayList<>();
      if (statement.execute()) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
              columns.add(rows.getString(i));
            }
            lines.add(String.join("|", columns));
          }
        }
      }
      return lines;
    }
  }

  /** What the database's own shell prints for the script. */
  String runInShell(String script) throws IOException {
    Path input = Files.writeString(folder.resolve("input.sql"), script);
    Process process =
        new ProcessBuilder(shell).redirectInput(input.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output.strip();
  }
}
