package dev.linden.internal.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.store.Store;
import dev.linden.testkit.ThrowawayPostgres;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DumpTest {

  @AutoClose final TestSpace space = new TestSpace(ThrowawayPostgres.shared().newDatabase());

  @Test
  void whilePgDumpRunsANodeStartsWithoutDdlAndWorksAndRotationSkipsItsTurn() throws Exception {
    Linden place = Linden.at(space.url).name(space.name);
    Store store = space.open();
    try (Space first = place.open()) {
      // More than a pipe holds, so the dump goes on until its output is read.
      first.put(Tuple.of("kind", "ballast").data("x".repeat(1_000_000)));
    }
    assertThat(store.seal(0)).isTrue();
    space.execute(
        """
        create sequence ddl;
        create function count_ddl() returns event_trigger language plpgsql
          as 'begin perform nextval(''public.ddl''); end';
        create event trigger count_ddl on ddl_command_start execute function count_ddl()""");
    Process dump =
        new ProcessBuilder(
                ThrowawayPostgres.shared().program("pg_dump"),
                space.url.substring("jdbc:".length()))
            .start();
    space.closing(dump::destroyForcibly);
    assertThat(dump.getInputStream().read()).as("it writes once it has its locks").isPositive();

    try (Space second = place.open()) {
      second.put(Tuple.of("kind", "job"));
      assertThat(store.seal(1)).isFalse();
      second.take(Template.of("kind", "job")).done();
      second.take(Template.of("kind", "ballast")).done();
      assertThat(store.recycle(0)).isFalse();
    }
    assertThat(space.number("select is_called::int from ddl")).isZero();
    assertThat(dump.isAlive()).isTrue();

    assertThat(new String(dump.getInputStream().readAllBytes(), UTF_8)).contains("ballast");
    assertThat(dump.waitFor()).isZero();
    await().until(() -> dumpers() == 0);
    assertThat(store.seal(1) && store.recycle(0)).isTrue();
    assertThat(space.number("select is_called::int from ddl")).as("rotation's own DDL").isOne();
  }

  private long dumpers() throws Exception {
    return space.number(
        "select count(*) from pg_stat_activity where datname = current_database()"
            + " and application_name = 'pg_dump'");
  }
}
