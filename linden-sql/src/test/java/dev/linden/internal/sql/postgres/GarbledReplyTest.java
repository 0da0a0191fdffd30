package dev.linden.internal.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.internal.sql.SqlFile;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GarbledReplyTest {

  @AutoClose final TestSpace space = new TestSpace();

  @Test
  void connectionOnWhichTheDriverLostItsPlaceIsClosedAndCountsAsBroken() throws SQLException {
    Connection real = space.connect();
    Connection garbling =
        proxy(
            Connection.class,
            (self, method, arguments) -> {
              Object result = method.invoke(real, arguments);
              return result instanceof PreparedStatement statement ? garbling(statement) : result;
            });
    Session session =
        new Session(garbling, SqlFile.read(Database.class, "statements.sql", "linden"), true);

    assertThatThrownBy(() -> session.run("describe"))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(Failures.isLostConnection(e)).isTrue());
    assertThat(real.isClosed()).isTrue();
  }

  private static PreparedStatement garbling(PreparedStatement real) {
    return proxy(
        PreparedStatement.class,
        (self, method, arguments) -> {
          if (method.getName().equals("execute")) {
            throw new NegativeArraySizeException("-47872");
          }
          return method.invoke(real, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            GarbledReplyTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
