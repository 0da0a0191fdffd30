package dev.linden.examples;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A trigger on a business table puts tuples, and a view joins them with that table. On SQLite. */
public final class Triggering {

  private Triggering() {}

  public static void main(String[] args) throws IOException, SQLException {
    String file =
        args.length > 0
            ? args[0]
            : Files.createTempDirectory("linden").resolve("shop.db").toString();
    try (Space space = Linden.open(file);
        Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement sql = connection.createStatement()) {
      sql.execute("create table invoice (id integer primary key, customer text)");
      sql.execute(
          """
          create trigger mail_invoice after insert on invoice begin
            insert into linden_put (tags) values (json_object('kind', 'mail', 'invoice', new.id));
          end
          """);
      sql.execute("insert into invoice (customer) values ('acme'), ('zeta')");

      space.take(Template.of("kind", "mail", "invoice", 2)).reject("no such mailbox");

      try (ResultSet rows =
          sql.executeQuery(
              """
          select customer, error from linden_deadletters
          join invoice on invoice.id = tags ->> 'invoice'
          """)) {
        while (rows.next()) {
          System.out.println(rows.getString("customer") + ": " + rows.getString("error"));
        }
      }
    }
  }
}
