package dev.linden.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Filter;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.store.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PostgresViewsTest extends ViewsContract {

  @Override
  Database newDatabase(Path folder) {
    return Database.postgres(folder);
  }

  @Override
  String millis(String column) {
    return "floor(extract(epoch from " + column + ") * 1000)";
  }

  @Override
  String json(String column) {
    return "translate(to_jsonb(" + column + ")::text, ' ', '')";
  }

  @Test
  void onlyWhatJsonbRefusesIsChanged() throws SQLException {
    try (Space space = database.open()) {
      space.put(
          Tuple.of("a", 1).dataJson("[\"\\u0000\\\\u0000\\ud800😀\\\" 1e99999\",1e999999,1e2]"));
    }
    assertThat(select("data from $tuples"))
        .containsExactly("[\"\ufffd\\\\u0000\ufffd😀\\\" 1e99999\", \"1e999999\", 100]");
  }

  @Test
  void lookupAndJoinByIdReadNoOtherRows() throws SQLException {
    UUID id;
    try (Space space = database.open()) {
      id = space.putAll(IntStream.range(0, 5_000).mapToObj(n -> Tuple.of("n", n)).toList()).get(9);
      space.cancel(Filter.of(Template.any()));
    }
    database.execute("create table mine as select '" + id + "'::uuid as wanted; analyze mine");
    for (String lookup :
        List.of(
            "tuples where id = '" + id + "'",
            "steps where tuple_id = '" + id + "'",
            "tuples join mine on id = wanted",
            "steps join mine on tuple_id = wanted")) {
      assertThat(database.rows("explain select * from linden." + lookup))
          .anyMatch(line -> line.contains("tuple_0_pkey"))
          .anyMatch(line -> line.contains("step_0_pkey"))
          .noneMatch(line -> line.matches(".*Seq Scan on (tuple|step).*"));
    }
  }

  @Test
  void rightToSelectFromTheViewsIsEnough() throws SQLException {
    try (Space space = database.open()) {
      space.put(Tuple.of("a", 1));
    }
    database.execute(
        """
        create role analyst login;
        grant usage on schema linden to analyst;
        grant select on linden.tuples, linden.steps, linden.dead_letters to analyst""");
    assertThat(database.as("analyst").rows("select * from linden.tuples, linden.steps")).hasSize(1);
  }

  @Test
  void ringTurnsUnderAPreparedQueryButWaitsForAnOpenTransaction() throws SQLException {
    try (Store store = database.store(null);
        Connection reader = database.connect()) {
      for (int slot = 0; slot < 10; slot++) {
        assertThat(Database.rows(reader, "select * from linden.tuples")).isEmpty();
        assertThat(store.seal(slot) && store.recycle(slot)).isTrue();
      }
      reader.setAutoCommit(false);
      Database.rows(reader, "select * from linden.tuples");
      assertThat(store.seal(10)).isFalse();
      reader.commit();
      assertThat(store.seal(10)).isTrue();
    }
  }
}
