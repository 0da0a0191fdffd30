package dev.linden.torture.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import dev.linden.testkit.ThrowawayPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** The cuts fall where they are said to. */
class ProxyTest {

  private final String direct = ThrowawayPostgres.shared().newDatabase();
  private final Scissors scissors = new Scissors();

  @Test
  void aCutBeforeTheCommitLosesItAndALaterOneKeepsIt() throws Exception {
    int port = ThrowawayPostgres.shared().port();
    try (Proxy proxy = new Proxy(() -> port, scissors);
        Connection observer = DriverManager.getConnection(direct);
        Statement look = observer.createStatement()) {
      look.execute(
          "create table kept (moment text); create schema linden;"
              + " create procedure linden.append(text) language sql"
              + " as 'insert into kept values ($1)'");
      String url = direct.replace(":" + port, ":" + proxy.port());
      for (Scissors.Moment moment : Scissors.Moment.values()) {
        cut(url, moment, true);
        cut(url, moment, false);
      }
      ResultSet kept = look.executeQuery("select string_agg(moment, ' ') from kept");
      kept.next();
      assertThat(kept.getString(1).split(" "))
          .containsExactlyInAnyOrder("AFTER", "AFTER", "DURING", "DURING");
    }
  }

  private void cut(String url, Scissors.Moment moment, boolean autoCommit) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(autoCommit);
      scissors.arm(moment, 1);
      if (!autoCommit) {
        statement.execute("insert into kept values ('" + moment + "')");
      }
      assertThatExceptionOfType(SQLException.class)
          .isThrownBy(
              autoCommit
                  ? () -> statement.execute("call linden.append('" + moment + "')")
                  : connection::commit);
      await().atMost(Waiting.PATIENCE).until(scissors::isDone);
    }
  }
}
