package dev.linden.internal.sql.postgres;

import com.zaxxer.hikari.HikariDataSource;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.StoreSpec;
import dev.linden.testkit.ThrowawayPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A space that does not exist yet, and all that a test opens on it. */
final class TestSpace implements AutoCloseable {

  private static final AtomicInteger COUNT = new AtomicInteger();
  private static String sharedUrl;

  final String url;
  final String name;
  private final List<AutoCloseable> opened = Collections.synchronizedList(new ArrayList<>());

  /** In a database that tests share. */
  TestSpace() {
    this(sharedUrl());
  }

  TestSpace(String url) {
    this(url, "test" + COUNT.incrementAndGet());
  }

  TestSpace(String url, String name) {
    this.url = url;
    this.name = name;
  }

  static synchronized String sharedUrl() {
    if (sharedUrl == null) {
      sharedUrl = ThrowawayPostgres.shared().newDatabase();
    }
    return sharedUrl;
  }

  Store open() {
    return open(new StoreSpec(url, null, name, true, null));
  }

  Store open(StoreSpec spec) {
    return closing(new PostgresProvider().open(spec).orElseThrow());
  }

  /** A pool of the application's, with the given size and settings that suit Linden badly. */
  HikariDataSource awkwardPool(int size) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url + "&autosave=always");
    pool.setMaximumPoolSize(size);
    pool.setAutoCommit(false);
    pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
    return closing(pool);
  }

  Connection connect() throws SQLException {
    return closing(DriverManager.getConnection(url));
  }

  /** A connection that is not in auto-commit. */
  Connection begin() throws SQLException {
    Connection connection = connect();
    connection.setAutoCommit(false);
    return connection;
  }

  /** Runs SQL, in which {@code $} stands for the space's schema. */
  void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql.replace("$", "linden_" + name));
    }
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      execute(connection, sql);
    }
  }

  long number(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query.replace("$", "linden_" + name))) {
      row.next();
      return row.getLong(1);
    }
  }

  long number(String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      return number(connection, query);
    }
  }

  /** Of the whole server. Each session learns of it a moment later. */
  void setReadOnly(boolean readOnly) throws SQLException {
    execute("alter system set default_transaction_read_only = " + readOnly);
    execute("select pg_reload_conf()");
  }

  <T extends AutoCloseable> T closing(T resource) {
    opened.add(resource);
    return resource;
  }

  @Override
  public void close() throws Exception {
    while (!opened.isEmpty()) {
      opened.remove(opened.size() - 1).close();
    }
  }
}
