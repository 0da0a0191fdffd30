package dev.linden.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.linden.Entry;
import dev.linden.Put;
import dev.linden.Space;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.engine.LocalSpace;
import dev.linden.internal.store.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresPutTest extends SqlPutContract {

  private static final Tuple KEYED = Tuple.of("by", "java").key("clé");

  @Override
  Database newDatabase(Path folder) {
    return Database.postgres(folder);
  }

  @Override
  UUID put(String into, String tags, String data, Map<String, String> options) throws SQLException {
    StringBuilder call = new StringBuilder("select " + into + ".put(?::jsonb, ?::jsonb");
    options.forEach((name, value) -> call.append(", ").append(name).append(" => ").append(value));
    String id = Database.rows(connection, call + ")", tags, data).get(0);
    return id.equals("null") ? null : UUID.fromString(id);
  }

  @Override
  String seconds(String number) {
    return "make_interval(secs => " + number + ")";
  }

  @Override
  String invoiceTrigger() {
    return """
    create function mail() returns trigger language plpgsql as $$
    begin
      perform linden.put(jsonb_build_object('kind', 'mail', 'invoice', new.id));
      return null;
    end $$;
    create trigger mail after insert on invoice for each row execute function mail();
    """;
  }

  @Test
  void psqlGetsTheId() throws Exception {
    String id =
        database.runInShell(
            "select linden.put('{\"n\":1}', prefer => '{a,b}', backoff => '1.5 ms');");
    Entry entry = space.find(UUID.fromString(id)).orElseThrow();
    assertThat(entry.tuple())
        .isEqualTo(Tuple.of("n", 1).prefer("a", "b").backoff(Duration.ofNanos(1_500_000)));
    assertThat(entry.putBy()).isEqualTo("postgres");
    assertRefused(() -> put("linden", "{}", null, Map.of("prefer", "'{\"\u2003\"}'")), "blank");
  }

  @Test
  void keysAreSharedWithJava() throws SQLException {
    UUID first = putKeyed();
    assertThat(putKeyed()).isEqualTo(first);
    assertThat(space.offer(List.of(KEYED))).containsExactly(new Put(first, true));
    space.take(Template.any()).done();
    assertThat(putKeyed()).isEqualTo(first);

    UUID javas = space.put(KEYED.key("other"));
    assertThat(put("linden", "{}", null, Map.of("key", "'other'"))).isEqualTo(javas);
    assertThat(space.count(Database.EVERYTHING)).isEqualTo(2);
  }

  @Test
  void keyIsFreeAWeekAfterItsTupleEndedEvenIfNotYetPruned() throws SQLException {
    UUID old;
    try (Space past =
        new LocalSpace(database.store(() -> Instant.now().minus(Duration.ofDays(8))), "past")) {
      old = past.put(KEYED);
      past.cancel(old);
    }
    UUID fresh = putKeyed();
    assertThat(fresh).isNotEqualTo(old);
    assertThat(space.put(KEYED)).isEqualTo(fresh);
  }

  @ParameterizedTest
  @ValueSource(strings = {"read committed", "repeatable read", "serializable"})
  void duplicateOfAnOpenRivalWaitsAndLeavesTheTransactionUsable(String isolation) throws Exception {
    try (Connection rival = database.connect()) {
      rival.setAutoCommit(false);
      UUID first = space.in(rival).put(KEYED);
      begin(isolation);
      FutureTask<UUID> duplicate = new FutureTask<>(this::putKeyed);
      new Thread(duplicate).start();
      await().until(() -> !database.rows("select 1 from pg_locks where not granted").isEmpty());
      rival.commit();

      assertThat(duplicate.get()).isEqualTo(isolation.equals("read committed") ? first : null);
      UUID next = put("{}", null);
      connection.commit();
      assertThat(space.list(Database.EVERYTHING).map(Entry::id))
          .containsExactlyInAnyOrder(first, next);
      begin(isolation);
      assertThat(putKeyed()).isEqualTo(first);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"read committed", "repeatable read", "serializable"})
  void putFindsTheSlotThoughTheRingTurnedSinceItsTransactionBegan(String isolation)
      throws SQLException {
    try (Store store = database.store(null)) {
      begin(isolation);
      assertThat(store.seal(0) && store.seal(1) && store.recycle(0)).isTrue();
      UUID id = put("{}", null);
      assertThat(store.seal(2)).isFalse();
      connection.commit();

      assertThat(store.find(List.of(id)).last().tuple().slot()).isEqualTo(2);
      assertThat(space.tryTake(Template.any()).orElseThrow().id()).isEqualTo(id);
    }
  }

  @Test
  void newNodeFindsPutsThatACheckpointDidNotSee() throws SQLException {
    connection.setAutoCommit(false);
    UUID plain = put("{}", null);
    UUID urgent = put("linden", "{}", null, Map.of("priority", "5"));
    database.rows("select linden.put('[]') from generate_series(1, 1200)");
    assertThat(space.consume(Take.of(Template.any()).max(2_000))).hasSize(1_200);
    database.rows("select linden.tidy(true)");
    assertThat(database.rows("select spans from linden.checkpoint order by n")).endsWith("{}");
    connection.commit();

    try (Space fresh = database.open()) {
      assertThat(fresh.consume(Take.of(Template.any()).max(9)).stream().map(Entry::id))
          .containsExactly(urgent, plain);
    }
  }

  @Test
  void onlyARoleThatIsGrantedPutCanPut() throws SQLException {
    database.execute("create role producer login; grant usage on schema linden to producer");
    String put = "select linden.put('{}', key => 'k')";
    assertThatThrownBy(() -> database.as("producer").rows(put))
        .hasMessageContaining("permission denied");

    database.execute("grant execute on function linden.put to producer");
    database.as("producer").rows(put);
    assertThat(space.list(Database.EVERYTHING).map(Entry::putBy)).containsExactly("producer");
  }

  private UUID putKeyed() throws SQLException {
    return put("linden", "{}", null, Map.of("key", "'clé'"));
  }

  /** Begins a transaction, and takes its snapshot. */
  private void begin(String isolation) throws SQLException {
    connection.setAutoCommit(false);
    Database.rows(connection, "set transaction isolation level " + isolation);
    Database.rows(connection, "select 1");
  }
}
