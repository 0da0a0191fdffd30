package dev.linden.cli;

import dev.linden.Linden;
import dev.linden.cli.command.Cli;
import dev.linden.cli.output.Terminal;
import dev.linden.internal.server.access.Grants;
import dev.linden.server.Server;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The same commands say the same through a server. */
class RemoteFactsTest extends FactsTest {
  private Server server;
  private String token;

  @BeforeEach
  void serve() {
    server = Server.of(Linden.at("mem:")).listen("127.0.0.1", 0).start();
    token = server.keyring().issue("ada", Grants.admin(), Duration.ofHours(1));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Override
  Cli cli(Terminal terminal) {
    return new Cli(
        terminal, Map.of("LINDEN_SPACE", server.url().toString(), "LINDEN_TOKEN", token));
  }
}
