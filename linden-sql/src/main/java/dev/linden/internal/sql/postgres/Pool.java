package dev.linden.internal.sql.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** Where connections come from. Thread-safe. */
interface Pool extends AutoCloseable {

  /** The longest that a call waits for a connection. */
  Duration PATIENCE = Duration.ofSeconds(5);

  /** Names the database in messages, without a password. */
  String place();

  /** A connection that closing gives back. */
  Connection borrow() throws SQLException;

  /** A connection to keep, which takes none from the pool; nothing if there is no way to one. */
  Optional<Connection> dedicated() throws SQLException;

  @Override
  void close();
}
