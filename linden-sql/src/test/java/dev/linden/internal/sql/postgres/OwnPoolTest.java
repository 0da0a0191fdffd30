package dev.linden.internal.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OwnPoolTest {

  @AutoClose final Pool pool = OwnPool.open(PostgresUrl.parse(TestSpace.sharedUrl()));

  @Test
  void aBrokenConnectionIsReplacedWithNoStackTraceInTheLog() throws SQLException {
    PrintStream standardError = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      // More often than the pool has connections.
      for (int i = 0; i < 10; i++) {
        assertThatThrownBy(() -> run("select pg_terminate_backend(pg_backend_pid())"))
            .hasMessageContaining("terminating connection");
        run("select 1");
      }
    } finally {
      System.setErr(standardError);
    }
    assertThat(log.toString(UTF_8)).doesNotContain("hikari");
  }

  private void run(String sql) throws SQLException {
    try (Connection connection = pool.borrow();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
