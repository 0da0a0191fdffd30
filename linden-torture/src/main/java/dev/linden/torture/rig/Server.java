package dev.linden.torture.rig;

import dev.linden.testkit.ThrowawayPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One PostgreSQL cluster. Each start gives it a new loopback port. For one thread. */
public final class Server {

  private static final List<String> SETTINGS =
      List.of(
          "listen_addresses = '127.0.0.1'",
          "unix_socket_directories = ''",
          "max_connections = 200",
          "max_wal_size = 256MB",
          "wal_keep_size = 256MB",
          "shared_buffers = 64MB",
          "log_min_error_statement = panic");

  /** Only a running cluster tells where the programs are. */
  private static final class Programs {
    static final Path FOLDER = find();

    private static Path find() {
      try (ThrowawayPostgres probe = ThrowawayPostgres.start("fsync=off")) {
        return Path.of(probe.program("."));
      }
    }
  }

  private final Children children;
  private final Path folder;
  private final Path log;
  private @Nullable Process process;
  private volatile int port;

  Server(Children children, Path folder, Path log) {
    this.children = children;
    this.folder = folder;
    this.log = log;
  }

  /** Makes it an empty cluster, whose transaction ids start in the given epoch. */
  public void create(int epoch) throws Exception {
    children.run(
        command(
            "initdb",
            "-D",
            folder.toString(),
            "-Upostgres",
            "-Atrust",
            "-EUTF8",
            "--no-locale",
            "-N"));
    if (epoch > 0) {
      children.run(command("pg_resetwal", "-e", Integer.toString(epoch), folder.toString()));
    }
    Files.write(folder.resolve("postgresql.conf"), SETTINGS, StandardOpenOption.APPEND);
  }

  /** Makes it a standby of another. */
  public void follow(Server primary) throws Exception {
    children.run(primary.client("pg_basebackup", "-D", folder.toString(), "-R", "-cfast", "-N"));
  }

  /** Starts it unless it runs, and waits until it answers. */
  public void start() throws Exception {
    Waiting.until(
        "PostgreSQL to start: see " + log,
        () -> {
          if (process == null || !process.isAlive()) {
            port = ThrowawayPostgres.freePort();
            process =
                children.start(command("postgres", "-D", folder.toString(), "-p" + port), log);
          }
          return answers();
        });
  }

  private boolean answers() {
    try {
      return query("show data_directory").equals(folder.toString());
    } catch (SQLException e) {
      return false;
    }
  }

  /** Ends it at once, losing whatever it has not written. */
  public void crash() throws Exception {
    port = 0;
    if (process != null) {
      children.signal(process, "QUIT");
      process.waitFor();
    }
  }

  public void remove() throws Exception {
    crash();
    children.run(children.command("rm", "-rf", folder.toString()));
  }

  /** 0 while it is down. Thread-safe. */
  int port() {
    return port;
  }

  /** One of PostgreSQL's client programs, aimed at this cluster. */
  public ProcessBuilder client(String name, String... arguments) {
    ProcessBuilder command = command(name, "-h127.0.0.1", "-p" + port, "-Upostgres");
    command.command().addAll(List.of(arguments));
    return command;
  }

  /** Runs a statement, and returns its first value, or else nothing. */
  public String query(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(Postgres.url(port));
        Statement statement = connection.createStatement()) {
      return statement.execute(sql) && statement.getResultSet().next()
          ? statement.getResultSet().getString(1)
          : "";
    }
  }

  /** On SIGQUIT a server also ends its children, and frees its shared memory. */
  private ProcessBuilder command(String name, String... arguments) {
    ProcessBuilder command =
        children.unprivileged("QUIT", Programs.FOLDER.resolve(name).normalize().toString());
    command.command().addAll(List.of(arguments));
    return command;
  }
}
