package dev.linden.torture.fault;

import dev.linden.torture.rig.Database;
import dev.linden.torture.rig.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Random;

/**
 * Another connection holds a snapshot. On PostgreSQL it has a transaction id as well, and half the
 * time locks on the space's tables, which hold up rotation.
 */
record HeldSnapshot(Database database, Spell spell) implements Fault {

  @Override
  public String inject(Random random) throws Exception {
    try (Connection connection = DriverManager.getConnection(database.url());
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      String table = "books";
      if (database instanceof Postgres) {
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        statement.execute("select pg_current_xact_id()");
        table = random.nextBoolean() ? "linden.steps" : table;
      }
      statement.execute("select 1 from " + table + " limit 1");
      return "of " + table + " " + spell.pass(random);
    }
  }
}
