package dev.linden.internal.sql.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;

/** A small pool for a URL. It opens connections as they are needed, and keeps one when idle. */
final class OwnPool implements Pool {

  private static final int SIZE = 8;

  private final Source source;
  private final HikariDataSource pool;

  private OwnPool(Source source) {
    this.source = source;
    HikariConfig config = new HikariConfig();
    config.setPoolName("linden");
    config.setDataSource(source);
    config.setMaximumPoolSize(SIZE);
    config.setMinimumIdle(1);
    config.setConnectionTimeout(PATIENCE.toMillis());
    config.setValidationTimeout(PATIENCE.toMillis() / 2);
    config.setExceptionOverride(new QuietEviction(this::retireAll));
    pool = new HikariDataSource(config);
  }

  /** Makes the first connection itself, since the pool would sit on a failure before telling. */
  static Pool open(PostgresUrl url) {
    Source source = new Source(url);
    try {
      source.first.set(source.getConnection());
      return new OwnPool(source);
    } catch (SQLException | HikariPool.PoolInitializationException e) {
      throw Failures.of(source.place(), e);
    }
  }

  @Override
  public String place() {
    return source.place();
  }

  @Override
  public Connection borrow() throws SQLException {
    return pool.getConnection();
  }

  @Override
  public Optional<Connection> dedicated() throws SQLException {
    Properties properties = source.url.properties();
    // A driver that an application server shares cannot load a class of the application's.
    if (Objects.equals(Driver.class.getClassLoader(), PromptSockets.class.getClassLoader())) {
      properties.putIfAbsent("socketFactory", PromptSockets.class.getName());
    }
    return Optional.of(source.connect(properties));
  }

  @Override
  public void close() {
    pool.close();
  }

  private void retireAll() {
    pool.getHikariPoolMXBean().softEvictConnections();
  }

  /** Goes straight to the driver: {@code DriverManager} would load every other driver as well. */
  private static final class Source extends PGSimpleDataSource {

    private final PostgresUrl url;
    private final AtomicReference<@Nullable Connection> first = new AtomicReference<>();

    Source(PostgresUrl url) {
      this.url = url;
    }

    String place() {
      return "PostgreSQL at " + url.address();
    }

    @Override
    public Connection getConnection() throws SQLException {
      Connection ready = first.getAndSet(null);
      return ready != null ? ready : connect(url.properties());
    }

    Connection connect(Properties properties) throws SQLException {
      properties.putIfAbsent("ApplicationName", "linden");
      properties.putIfAbsent("assumeMinServerVersion", "14");
      properties.putIfAbsent("tcpKeepAlive", "true");
      properties.putIfAbsent("connectTimeout", Long.toString(PATIENCE.toSeconds()));
      Optional.ofNullable(System.getenv("PGPASSWORD"))
          .ifPresent(password -> properties.putIfAbsent("password", password));
      // Bounds the login. Afterwards each call sets a bound of its own, unless the URL has one.
      boolean unbounded =
          properties.putIfAbsent("socketTimeout", Long.toString(PATIENCE.toSeconds())) == null;
      Connection connection =
          Objects.requireNonNull(
              new Driver().connect("jdbc:postgresql://" + url.address(), properties));
      if (unbounded) {
        connection.setNetworkTimeout(Runnable::run, 0);
      }
      return connection;
    }
  }
}
