package dev.linden.internal.sql.sqlite;

import dev.linden.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/** Connects to a SQLite file, and says in one line what is wrong with it. */
record DatabaseFile(Path path) {

  private static final int PRIMARY_CODE = 0xff;

  static DatabaseFile at(String path) {
    try {
      return new DatabaseFile(Path.of(path).toAbsolutePath());
    } catch (InvalidPathException e) {
      throw StoreException.lasting(path + " cannot name a file here: " + e.getReason(), e);
    }
  }

  /** A connection that never waits for a lock: {@link Patience} does. */
  Connection connect(boolean create) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(0);
    config.setGetGeneratedKeys(false);
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    if (!create) {
      config.resetOpenMode(SQLiteOpenMode.CREATE);
    }
    // As a URI, because the driver tries out a plain path by creating and deleting the file.
    return JDBC.createConnection(JDBC.PREFIX + path.toUri(), config.toProperties());
  }

  /** The path without symbolic links, beside which SQLite keeps its log. */
  Path realPath() {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw lasting(whyNotOpened());
    }
  }

  boolean isAt(String other) {
    try {
      return !other.isEmpty() && Files.isSameFile(path, Path.of(other));
    } catch (IOException gone) {
      return false;
    }
  }

  /** Runs work on the file, and explains its failure. */
  <T> T attempt(Patience.Attempt<T> work) {
    try {
      return work.run();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  StoreException lasting(String cause) {
    return StoreException.lasting(path + ": " + cause, null);
  }

  StoreException closed() {
    return lasting("the space is closed");
  }

  StoreException failure(SQLException e) {
    return switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & PRIMARY_CODE)) {
      case SQLITE_NOTADB -> lasting("not a SQLite database; name another file");
      case SQLITE_CANTOPEN -> lasting(whyNotOpened());
      case SQLITE_CORRUPT -> lasting("the file is damaged; restore it from a backup");
      case SQLITE_FULL -> passing("the disk is full", e);
      case SQLITE_READONLY -> passing("no permission to write to the file or its folder", e);
      case SQLITE_BUSY -> passing(whyNoWaitHelps(e), e);
      case SQLITE_IOERR, SQLITE_NOMEM, SQLITE_PROTOCOL, SQLITE_INTERRUPT ->
          passing(firstLine(e), e);
      default -> StoreException.lasting(path + ": " + firstLine(e), e);
    };
  }

  StoreException passing(String cause, @Nullable SQLException e) {
    return StoreException.passing(path + ": " + cause, e);
  }

  /** Only a caller's own transaction gets here; all else waits. */
  private static String whyNoWaitHelps(SQLException e) {
    return e instanceof SQLiteException busy
            && busy.getResultCode() == SQLiteErrorCode.SQLITE_BUSY_SNAPSHOT
        ? "the transaction read before another one wrote; roll it back and run it again, or begin it as IMMEDIATE"
        : "the transaction has lost a claim, or has a write still under way; roll it back";
  }

  private String whyNotOpened() {
    Path folder = path.getParent();
    if (folder == null || Files.isDirectory(path)) {
      return "this is a folder; name a file";
    }
    if (!Files.isDirectory(folder)) {
      return "there is no folder " + folder + "; create it first";
    }
    return Files.notExists(path) && Files.isWritable(folder)
        ? "there is no such file; check the path, or put a tuple to create it"
        : "cannot be opened; check the permissions of the file and its folder";
  }

  private static String firstLine(SQLException e) {
    return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
  }
}
