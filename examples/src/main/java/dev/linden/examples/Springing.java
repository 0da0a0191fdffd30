package dev.linden.examples;

import dev.linden.Space;
import dev.linden.Template;
import dev.linden.spring.LindenWorker;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * In Spring, a put joins the current transaction: a rolled-back invoice is never mailed. On SQLite.
 */
@EnableAutoConfiguration
public class Springing {

  record SendInvoice(long invoice) {}

  record Mailed(long invoice) {}

  @LindenWorker
  Mailed mail(SendInvoice request) {
    return new Mailed(request.invoice());
  }

  @Bean
  static DataSource dataSource(Environment environment) {
    return new DriverManagerDataSource("jdbc:sqlite:" + environment.getRequiredProperty("file"));
  }

  @Bean
  static JdbcTransactionManager transactionManager(DataSource dataSource) {
    return new JdbcTransactionManager(dataSource);
  }

  public static void main(String[] args) throws IOException {
    String file =
        args.length > 0
            ? args[0]
            : Files.createTempDirectory("linden").resolve("shop.db").toString();
    try (ConfigurableApplicationContext application =
        new SpringApplicationBuilder(Springing.class)
            .bannerMode(Banner.Mode.OFF)
            .properties(Map.of("file", file))
            .run()) {
      Space space = application.getBean(Space.class);
      TransactionTemplate transactions =
          new TransactionTemplate(application.getBean(JdbcTransactionManager.class));

      transactions.executeWithoutResult(
          transaction -> {
            space.put(new SendInvoice(1));
            transaction.setRollbackOnly();
          });
      transactions.executeWithoutResult(transaction -> space.put(new SendInvoice(2)));

      System.out.println(space.read(Template.of(Mailed.class)).as(Mailed.class));
    }
  }
}
