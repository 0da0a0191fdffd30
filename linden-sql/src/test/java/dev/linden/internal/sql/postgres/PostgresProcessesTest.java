package dev.linden.internal.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.internal.sql.Racers;
import dev.linden.testkit.ThrowawayPostgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresProcessesTest {

  @Test
  void tenProcessesStartOnAnEmptyDatabaseAndEachTupleEndsOnce(@TempDir Path folder)
      throws Exception {
    try (TestSpace space = new TestSpace(ThrowawayPostgres.shared().newDatabase());
        Racers racers = new Racers(space.url, folder)) {
      racers.start(10);
      racers.assertEachTupleEndsOnce();
      assertThat(space.number("select count(*) from linden.migration")).isOne();
    }
  }
}
