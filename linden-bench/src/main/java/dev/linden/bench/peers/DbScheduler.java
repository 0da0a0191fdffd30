package dev.linden.bench.peers;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.jdbc.DefaultJdbcCustomization;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import dev.linden.bench.arena.Program;
import dev.linden.bench.trial.Dialogue;
import dev.linden.bench.trial.Queue;
import dev.linden.bench.trial.QueueTasks;
import dev.linden.bench.trial.Sql;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** db-scheduler, with a one-time task for each job. */
public final class DbScheduler implements Queue {

  public static final Entrant DEFAULTS = at("defaults");
  public static final Entrant TUNED = at("tuned");

  private record Payload(int n) implements Serializable {}

  private final Sql sql;
  private final HikariDataSource pool;
  private final Scheduler scheduler;
  private volatile IntConsumer handler = job -> {};
  private final OneTimeTask<Payload> task =
      Tasks.oneTime("noop", Payload.class)
          .execute((instance, context) -> handler.accept(instance.getData().n()));

  private DbScheduler(String url, boolean tuned) {
    boolean sqlite = Pools.isSqlite(url);
    // SQLite has one writer at a time, and a queue for one connection beats its sleeps.
    pool = Pools.open(url, !tuned ? Pools.DEFAULT_SIZE : sqlite ? 1 : 40);
    sql = new Sql(url, DbScheduler.class, "db-scheduler.sql");
    sql.run("table");
    sql.run("dueIndex");
    SchedulerBuilder builder = Scheduler.create(pool, task);
    if (sqlite) {
      builder.jdbcCustomization(new SqliteDialect());
    }
    if (tuned) {
      builder.serializer(new AsJson()).pollingInterval(Duration.ofMillis(100));
      if (sqlite) {
        builder.threads(1).pollUsingFetchAndLockOnExecute(0, 1_000);
      } else {
        builder.threads(32).pollUsingLockAndFetch(4, 20);
      }
    }
    scheduler = builder.build();
  }

  public static void main(String[] args) {
    Dialogue.hold(new QueueTasks(url -> new DbScheduler(url, args[0].equals("tuned"))));
  }

  private static Entrant at(String settings) {
    return new Entrant("db-scheduler, " + settings, Program.java(DbScheduler.class, settings));
  }

  @Override
  public void put(int job) {
    scheduler.scheduleIfNotExists(instance(job), Instant.now());
  }

  @Override
  public void putAll(int first, int end) {
    scheduler.scheduleBatch(
        IntStream.range(first, end).<TaskInstance<?>>mapToObj(this::instance).toList(),
        Instant.now());
  }

  private TaskInstance<Payload> instance(int job) {
    return task.instance(Integer.toString(job), new Payload(job));
  }

  @Override
  public void prepare() {
    sql.run("analyze");
  }

  @Override
  public void work(IntConsumer handler) {
    this.handler = handler;
    scheduler.start();
  }

  @Override
  public long unfinished() {
    return sql.number("unfinished");
  }

  @Override
  public void close() {
    scheduler.stop();
    pool.close();
    sql.close();
  }

  /** Its default dialect limits a query in a way that SQLite does not know. */
  private static final class SqliteDialect extends DefaultJdbcCustomization {

    SqliteDialect() {
      super(false);
    }

    @Override
    public String getQueryLimitPart(int limit) {
      return " limit " + limit;
    }
  }

  private static final class AsJson implements Serializer {

    @Override
    public byte[] serialize(Object data) {
      return JsonMapper.shared().writeValueAsBytes(data);
    }

    @Override
    public <T> T deserialize(Class<T> type, byte[] json) {
      return JsonMapper.shared().readValue(json, type);
    }
  }
}
