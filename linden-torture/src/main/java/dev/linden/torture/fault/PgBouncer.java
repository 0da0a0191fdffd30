package dev.linden.torture.fault;

import dev.linden.testkit.ThrowawayPostgres;
import dev.linden.torture.node.Status;
import dev.linden.torture.rig.NodeProcess;
import dev.linden.torture.rig.Postgres;
import dev.linden.torture.rig.Rig;
import dev.linden.torture.rig.Setup;
import dev.linden.torture.rig.Waiting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A node gives way to one behind PgBouncer in transaction mode, which stays for later faults. */
final class PgBouncer implements Fault {

  /** Round robin, so that nothing works by meeting the same server connection again. */
  private static final String SETTINGS =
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
      server_login_retry = 1
      log_connections = 0
      log_disconnections = 0
      """;

  private final Rig rig;
  private @Nullable Process process;
  private int port;

  PgBouncer(Rig rig) {
    this.rig = rig;
  }

  @Override
  public Optional<String> obstacle() throws Exception {
    return rig.children().isInstalled("pgbouncer")
        ? Optional.empty()
        : Optional.of("pgbouncer is not on the PATH");
  }

  @Override
  public String inject(Random random) throws Exception {
    Waiting.until("PgBouncer to listen", this::listens);
    String url = Postgres.url(port);
    NodeProcess node =
        rig.fleet()
            .replace(
                rig.fleet().any(random), new Setup(url, url + "&prepareThreshold=0", Map.of()));
    node.await(Status.Phase.WORKING);
    return node.toString();
  }

  /** Starts it again if its port was taken first. */
  private boolean listens() throws Exception {
    Path log = rig.history().resolve("pgbouncer.log");
    if (process == null || !process.isAlive()) {
      port = ThrowawayPostgres.freePort();
      Path settings = rig.disk().scratch().resolve("pgbouncer.ini");
      Files.writeString(settings, SETTINGS.formatted(rig.postgres().floatingPort(), port));
      process =
          rig.children()
              .start(rig.children().unprivileged("KILL", "pgbouncer", settings.toString()), log);
    }
    return Files.readString(log).contains("listening on 127.0.0.1:" + port);
  }
}
