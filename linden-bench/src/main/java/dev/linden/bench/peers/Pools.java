package dev.linden.bench.peers;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;

/** Connections for the peers in Java, as durable as Linden's. */
final class Pools {

  /** HikariCP's own. */
  static final int DEFAULT_SIZE = 10;

  private Pools() {}

  static boolean isSqlite(String url) {
    return url.startsWith("jdbc:sqlite:");
  }

  static HikariDataSource open(String url, int size) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(size);
    if (isSqlite(url)) {
      config.addDataSourceProperty("journal_mode", "WAL");
      config.addDataSourceProperty("synchronous", "FULL");
      config.addDataSourceProperty("transaction_mode", "IMMEDIATE");
      config.addDataSourceProperty("busy_timeout", "60000");
    } else {
      config.addDataSourceProperty("reWriteBatchedInserts", "true");
    }
    return new HikariDataSource(config);
  }
}
