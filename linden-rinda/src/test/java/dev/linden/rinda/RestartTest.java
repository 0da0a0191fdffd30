package dev.linden.rinda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.testkit.ThrowawayPostgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartTest {

  @Test
  void entriesObjectsAndRenewersOutliveTheServer(@TempDir Path folder) throws Exception {
    String file = folder.resolve("space.db").toString();
    int port = ThrowawayPostgres.freePort();
    String program =
        """
        renewer = Rinda::SimpleRenewer.new(0.2)
        entry = space.write([:kept, 1..2])
        renewed = space.write([:renewed], renewer)
        puts "written"
        gets
        renewer.instance_variable_set(:@sec, 1000)
        puts "changed"
        gets
        sleep 0.01 until renewed.expires > Time.now + 500
        p entry.value, entry.cancel, space.read_all([:kept, nil])""";

    Space space = Linden.open(file);
    RindaServer server = RindaServer.of(space).listen("127.0.0.1", port).start();
    try (Ruby ruby = Ruby.start(server.uri(), program)) {
      try (space;
          server) {
        assertThat(ruby.line()).isEqualTo("written");
      }
      ruby.proceed();
      assertThat(ruby.line()).isEqualTo("changed");
      try (Space again = Linden.open(file);
          RindaServer unused = RindaServer.of(again).listen("127.0.0.1", port).start()) {
        ruby.proceed();
        assertThat(ruby.rest()).containsExactly("[:kept, 1..2]", "true", "[]");
      }
    }
  }
}
