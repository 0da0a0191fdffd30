package dev.linden.internal.sql.postgres;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.LoggerFactory;

/**
 * The caller's data source. Connections are fetched on other threads, which bounds the wait, and
 * keeps a transaction-aware source from handing over the calling thread's open transaction.
 */
final class CallersPool implements Pool {

  private static final int FETCHERS = 16;
  private static final long STARVED_MILLIS = 200;

  private final DataSource source;
  private final Semaphore spares = new Semaphore(2);
  private final ThreadPoolExecutor fetchers =
      new ThreadPoolExecutor(
          FETCHERS,
          FETCHERS,
          10,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Daemons.named("linden-postgres-connect"));

  private CallersPool(DataSource source) {
    this.source = source;
    fetchers.allowCoreThreadTimeOut(true);
  }

  static Optional<Pool> ifPostgres(DataSource source) {
    CallersPool pool = new CallersPool(source);
    boolean postgres = false;
    try (Connection connection = pool.borrow()) {
      postgres = "PostgreSQL".equals(connection.getMetaData().getDatabaseProductName());
      return postgres ? Optional.of(pool) : Optional.empty();
    } catch (SQLException e) {
      throw Failures.of("the data source", e);
    } finally {
      if (!postgres) {
        pool.close();
      }
    }
  }

  @Override
  public String place() {
    return "PostgreSQL";
  }

  @Override
  public Connection borrow() throws SQLException {
    CompletableFuture<Connection> wanted = new CompletableFuture<>();
    try {
      fetchers.execute(() -> fetch(wanted));
      if (wanted
          .thenApply(connection -> false)
          .completeOnTimeout(true, STARVED_MILLIS, TimeUnit.MILLISECONDS)
          .join()) {
        Daemons.named("linden-postgres-spare").newThread(() -> fetchSpare(wanted)).start();
      }
      return wanted.orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS).join();
    } catch (RejectedExecutionException e) {
      throw new SQLException("the space is closed", e);
    } catch (CompletionException e) {
      if (e.getCause() instanceof TimeoutException) {
        throw new SQLTransientConnectionException(
            "the data source gave no connection in "
                + PATIENCE.toSeconds()
                + " s: if handlers hold connections, the pool must be two larger than their threads");
      }
      throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e.getCause());
    }
  }

  private void fetch(CompletableFuture<Connection> wanted) {
    try {
      if (!wanted.isDone()) {
        Connection connection = source.getConnection();
        if (!wanted.complete(connection)) {
          connection.close();
        }
      }
    } catch (SQLException | RuntimeException e) {
      wanted.completeExceptionally(e);
    }
  }

  /**
   * Handlers may hold the whole pool while they wait for Linden, so a few connections go around it.
   */
  private void fetchSpare(CompletableFuture<Connection> wanted) {
    Optional<Connection> spare = Optional.empty();
    try {
      if (spares.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
        try {
          spare = wanted.isDone() ? spare : dedicated().map(this::counted);
        } finally {
          spares.release(spare.isEmpty() ? 1 : 0);
        }
      }
      if (spare.isPresent() && !wanted.complete(spare.get())) {
        spare.get().close();
      }
    } catch (SQLException | InterruptedException | RuntimeException e) {
      LoggerFactory.getLogger(CallersPool.class)
          .debug("no spare connection; the pool may yet give one", e);
    }
  }

  /** The connection, whose closing makes room for another spare. */
  private Connection counted(Connection spare) {
    AtomicBoolean open = new AtomicBoolean(true);
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("close") && open.getAndSet(false)) {
            spares.release();
          }
          try {
            return method.invoke(spare, arguments);
          } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
          }
        };
    return (Connection)
        Proxy.newProxyInstance(
            CallersPool.class.getClassLoader(), new Class<?>[] {Connection.class}, handler);
  }

  /** Keeping one of the caller's connections could starve a small pool, so this goes around it. */
  @Override
  public Optional<Connection> dedicated() throws SQLException {
    if (source instanceof PGSimpleDataSource unpooled) {
      return Optional.of(unpooled.getConnection());
    }
    if (!source.isWrapperFor(HikariDataSource.class)) {
      return Optional.empty();
    }
    HikariDataSource hikari = source.unwrap(HikariDataSource.class);
    if (!(hikari.getHikariPoolMXBean() instanceof HikariPool filled)) {
      return Optional.empty();
    }
    DataSource unpooled = filled.getUnwrappedDataSource();
    return Optional.of(
        hikari.getUsername() == null
            ? unpooled.getConnection()
            : unpooled.getConnection(hikari.getUsername(), hikari.getPassword()));
  }

  @Override
  public void close() {
    fetchers.shutdown();
  }
}
