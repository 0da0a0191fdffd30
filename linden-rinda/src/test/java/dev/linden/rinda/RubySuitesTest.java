package dev.linden.rinda;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.testkit.ThrowawayPostgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the tests in {@code src/test/ruby}. */
class RubySuitesTest {

  @ParameterizedTest
  @ValueSource(strings = {"rinda_test.rb", "linden_test.rb", "differential_test.rb"})
  void suitePassesInMemory(String suite) throws Exception {
    run("mem:", suite);
  }

  @Test
  void rindasPromisesHoldOnSqlite(@TempDir Path folder) throws Exception {
    run(folder.resolve("space.db").toString(), "rinda_test.rb");
  }

  @Test
  void rindasPromisesHoldOnPostgres() throws Exception {
    run(ThrowawayPostgres.shared().newDatabase(), "rinda_test.rb");
  }

  @Test
  void rubysOwnServerKeepsTheSamePromises() throws Exception {
    Ruby.test(null, "rinda_test.rb");
  }

  private static void run(String where, String suite) throws Exception {
    try (Space space = Linden.open(where);
        RindaServer server = RindaServer.of(space).start()) {
      Ruby.test(server.uri(), suite);
    }
  }
}
