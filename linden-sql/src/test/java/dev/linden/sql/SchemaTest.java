package dev.linden.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.StoreException;
import dev.linden.Template;
import dev.linden.Tuple;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaTest {

  @TempDir Path folder;

  @Test
  void psqlMakesASpaceThatIsCurrent() throws IOException {
    Database database = Database.postgres(folder);
    database.runInShell(Schema.postgres("mail", null));
    assertWorks(database, "mail");
  }

  @Test
  void sqliteShellMakesASpaceThatIsCurrent() throws IOException {
    Database database = Database.sqlite(folder);
    database.runInShell(Schema.sqlite("mail"));
    assertWorks(database, "mail");
  }

  @Test
  void flywayRunsTheSqliteScriptAsItIs() throws IOException {
    Database database = Database.sqlite(folder);
    migrate(database, Schema.sqlite("default"));
    assertWorks(database, "default");
  }

  @Test
  void flywayRunsThePostgresScriptForARoleOfAnyName() throws Exception {
    Database database = Database.postgres(folder);
    String role = "App \"${x}\";\n\\q 100% :y 'é😀 $$";
    database.execute("create role \"" + role.replace("\"", "\"\"") + "\"");
    migrate(database, Schema.postgres("default", role));

    assertThat(database.rows("select has_table_privilege(?, 'linden.tuple', 'insert')", role))
        .containsExactly("t");
    assertWorks(database, "default");
  }

  @Test
  void grantedRoleCanChangeNeitherTheSchemaNorThePast() throws Exception {
    Database owner = Database.postgres(folder);
    owner.runInShell("create role modest login;" + Schema.postgres("default", "modest"));

    assertWorks(owner.as("modest"), "default");
    for (String forbidden :
        List.of(
            "create table linden.mine ()",
            "drop table linden.log",
            "truncate linden.tuple",
            "delete from linden.step",
            "update linden.tuple set data = null",
            "insert into linden.migration values (2)",
            "select linden.add_place(9)")) {
      assertThatThrownBy(() -> owner.as("modest").rows(forbidden))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42501"));
    }
  }

  @Test
  void roleWithoutRightsIsToldToRunLindenSchema() throws SQLException {
    Database owner = Database.postgres(folder);
    owner.execute("create role stranger login");
    owner.open("ungranted").close();

    for (String name : List.of("missing", "ungranted")) {
      assertThatThrownBy(() -> owner.as("stranger").open(name))
          .isInstanceOf(StoreException.class)
          .hasMessageContainingAll(name, "linden schema --grant");
    }
  }

  @Test
  void impossibleNamesAreRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> Schema.sqlite("a; drop"));
    assertThatIllegalArgumentException().isThrownBy(() -> Schema.postgres("A", null));
    for (String role : List.of("", "public", "a\0b", "é".repeat(32))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Schema.postgres("default", role))
          .withMessageContaining("role");
    }
  }

  private void migrate(Database database, String script) throws IOException {
    Files.writeString(folder.resolve("V1__linden.sql"), script);
    Flyway.configure()
        .dataSource(database.url(), null, null)
        .locations("filesystem:" + folder)
        .load()
        .migrate();
  }

  private static void assertWorks(Database database, String name) {
    try (Space space = Linden.at(database.url()).name(name).existing().open()) {
      UUID id = space.put(Tuple.of("kind", "mail"));
      assertThat(space.tryTake(Template.any()).orElseThrow().id()).isEqualTo(id);
    }
  }
}
