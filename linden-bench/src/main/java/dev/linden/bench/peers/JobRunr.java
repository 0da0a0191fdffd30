package dev.linden.bench.peers;

import com.zaxxer.hikari.HikariDataSource;
import dev.linden.bench.arena.Program;
import dev.linden.bench.trial.Dialogue;
import dev.linden.bench.trial.Queue;
import dev.linden.bench.trial.QueueTasks;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jobrunr.configuration.JobRunrConfiguration.JobRunrConfigurationResult;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.jobs.states.StateName;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.server.JobActivator;
import org.jobrunr.storage.StorageProvider;
import org.jobrunr.storage.StorageProviderUtils.DatabaseOptions;
import org.jobrunr.storage.sql.common.SqlStorageProviderFactory;

/** JobRunr's open-source edition, with job requests, which spare it the analysis of lambdas. */
public final class JobRunr implements Queue {

  public static final Entrant DEFAULTS = at("defaults");
  public static final Entrant TUNED = at("tuned");

  private static final int SHORTEST_POLL_SECONDS = 5;

  /** A job. */
  public record Noop(int n) implements JobRequest {
    @Override
    public Class<Handler> getJobRequestHandler() {
      return Handler.class;
    }
  }

  /** Runs each job. */
  public static final class Handler implements JobRequestHandler<Noop>, JobActivator {

    private volatile IntConsumer target = job -> {};

    @Override
    public void run(Noop job) {
      target.accept(job.n());
    }

    @Override
    public <T> T activateJob(Class<T> type) {
      return type.cast(this);
    }
  }

  private final Handler handler = new Handler();
  private final HikariDataSource pool;
  private final StorageProvider storage;
  private final JobRunrConfigurationResult jobRunr;

  private JobRunr(String url, boolean tuned) {
    // Making its tables takes more than one connection. After that, one is the fastest on SQLite.
    try (HikariDataSource migrations = Pools.open(url, Pools.DEFAULT_SIZE)) {
      SqlStorageProviderFactory.using(migrations).close();
    }
    pool = Pools.open(url, tuned ? 1 : Pools.DEFAULT_SIZE);
    storage = SqlStorageProviderFactory.using(pool, null, DatabaseOptions.NO_VALIDATE);
    BackgroundJobServerConfiguration server =
        BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration();
    if (tuned) {
      // It claims as many at once as it has idle workers.
      server.andPollIntervalInSeconds(SHORTEST_POLL_SECONDS).andWorkerCount(256);
    }
    jobRunr =
        org.jobrunr.configuration.JobRunr.configure()
            .useJobActivator(handler)
            .useStorageProvider(storage)
            .useBackgroundJobServer(server, false)
            .initialize();
  }

  public static void main(String[] args) {
    Dialogue.hold(new QueueTasks(url -> new JobRunr(url, args[0].equals("tuned"))));
  }

  private static Entrant at(String settings) {
    return new Entrant("JobRunr, " + settings, Program.java(JobRunr.class, settings));
  }

  @Override
  public void put(int job) {
    jobRunr.getJobRequestScheduler().enqueue(new Noop(job));
  }

  @Override
  public void putAll(int first, int end) {
    jobRunr.getJobRequestScheduler().enqueue(IntStream.range(first, end).mapToObj(Noop::new));
  }

  @Override
  public void work(IntConsumer target) {
    handler.target = target;
    jobRunr.getBackgroundJobServer().start();
  }

  @Override
  public long unfinished() {
    return storage.countJobs(StateName.ENQUEUED) + storage.countJobs(StateName.PROCESSING);
  }

  @Override
  public void expectDone(int count) {
    Queue.expect("done", storage.countJobs(StateName.SUCCEEDED), count);
  }

  @Override
  public void close() {
    org.jobrunr.configuration.JobRunr.destroy();
    pool.close();
  }
}
