package dev.linden.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.testkit.ThrowawayPostgres;
import java.io.BufferedReader;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RindaTest extends InProcess {

  private static final String CLIENT =
      """
      require "rinda/rinda"
      $stdout.sync = true
      space = DRbObject.new_with_uri(ARGV[0])
      entry = space.write([:kept, 1..2])
      space.write("kind" => "greet", "to" => "cli")
      space.write([:taken])
      space.take([:taken])
      puts "written"
      $stdin.read
      p entry.value, space.read_all([:taken]), space.take("n" => Integer).values
      """;

  private Spawned serve(String address, boolean isFirst) throws IOException {
    Spawned server =
        Spawned.start(
            folder,
            space().toString(),
            "serve",
            "--listen",
            "0",
            "--rinda",
            address,
            "--ring-port",
            "0");
    assertThat(server.process().inputReader(UTF_8).readLine())
        .as(server.err())
        .contains("\"rinda\":\"druby://" + address + "\"", "\"ringPort\":")
        .matches(line -> line.contains("signIn") == isFirst);
    return server;
  }

  @Test
  void rubyProgramOutlivesAKilledServerAndSharesItsTuples() throws Exception {
    linden("serve --listen 0 --rinda 0 --rinda-allow lan")
        .isRefusal(2, "not an address or a network");
    String address = "127.0.0.1:" + ThrowawayPostgres.freePort();
    Process ruby;
    BufferedReader printed;
    try (Spawned killed = serve(address, true)) {
      ruby =
          new ProcessBuilder("ruby", "-e", CLIENT, "druby://" + address)
              .redirectErrorStream(true)
              .start();
      printed = ruby.inputReader(UTF_8);
      assertThat(printed.readLine()).isEqualTo("written");
      killed.process().destroyForcibly().waitFor();
    }
    try (Spawned again = serve(address, false)) {
      assertThat(linden("read kind=greet").text("/tags/to")).isEqualTo("cli");
      linden("put n=7");
      ruby.getOutputStream().close();
      assertThat(printed.lines()).as(again.err()).containsExactly("[:kept, 1..2]", "[]", "[7]");
    } finally {
      ruby.destroyForcibly();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          serve --ring                                    | need --rinda HOST:PORT
          serve --rinda nowhere                           | --rinda takes HOST:PORT
          serve --rinda 0 --rinda-ca ca.pem               | go together
          serve --listen 0 --rinda 0.0.0.0:0              | needs an allow-list
          serve --announce billing                        | other machines can reach
          """)
  void unsafeOrSenselessOptionsAreRefused(String line, String message) {
    linden(line).isRefusal(2, message);
  }
}
