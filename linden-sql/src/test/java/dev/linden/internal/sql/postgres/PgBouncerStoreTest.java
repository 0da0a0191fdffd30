package dev.linden.internal.sql.postgres;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.linden.internal.store.Store;
import dev.linden.internal.store.StoreSpec;
import dev.linden.testkit.FakeClock;
import dev.linden.testkit.StoreContract;
import dev.linden.testkit.ThrowawayPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The contract, through PgBouncer in transaction mode, with nothing special in the URL. */
class PgBouncerStoreTest extends StoreContract {

  private static Process bouncer;
  private static String url;

  @AutoClose final TestSpace space = new TestSpace(url);

  @BeforeAll
  static void startBouncer(@TempDir Path folder) throws IOException {
    Optional<Path> program =
        Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
            .map(bin -> Path.of(bin, "pgbouncer"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(program.isPresent(), "pgbouncer is not installed");
    int serverPort = ThrowawayPostgres.shared().port();
    int port = ThrowawayPostgres.freePort();
    // Round robin, so that no test passes by meeting the same server connection again.
    String settings =
        """
        [databases]
        * = host=127.0.0.1 port=%d user=postgres
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        server_round_robin = 1
        """
            .formatted(serverPort, port);
    if ("root".equals(System.getProperty("user.name"))) {
      settings += "user = nobody\n";
    }
    Path file = Files.writeString(folder.resolve("pgbouncer.ini"), settings);
    bouncer =
        new ProcessBuilder(program.orElseThrow().toString(), file.toString())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    url = TestSpace.sharedUrl().replace(":" + serverPort, ":" + port);
    await().ignoreExceptions().untilAsserted(() -> DriverManager.getConnection(url).close());
  }

  @AfterAll
  static void stopBouncer() throws InterruptedException {
    if (bouncer != null) {
      bouncer.destroyForcibly().waitFor();
    }
  }

  @Override
  public Store open(FakeClock clock) {
    return space.open(new StoreSpec(url, null, space.name, true, clock));
  }

  /** The application's own statements need the setting. */
  @Override
  public Optional<Connection> connect() throws SQLException {
    return Optional.of(space.closing(DriverManager.getConnection(url + "&prepareThreshold=0")));
  }

  @Override
  public boolean givesHints() {
    return false;
  }
}
