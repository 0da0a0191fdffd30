package dev.linden.spring.shop;

import dev.linden.testkit.ThrowawayPostgres;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import jakarta.persistence.EntityManagerFactory;
import javax.sql.DataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.sqlite.SQLiteDataSource;

/** An application with JPA, Flyway and Actuator on PostgreSQL, which the tests share. */
@SpringBootApplication(proxyBeanMethods = false)
public class Shop {

  private static ConfigurableApplicationContext running;

  public static synchronized ConfigurableApplicationContext running() {
    if (running == null) {
      SpringApplication application = new SpringApplication(Shop.class);
      application.setRegisterShutdownHook(false); // It would race with the database's own end.
      running =
          application.run(
              "--spring.datasource.url=" + ThrowawayPostgres.shared().newDatabase(),
              // So that a write which nobody commits is lost, and a test sees it.
              "--spring.datasource.hikari.auto-commit=false",
              "--spring.application.name=shop",
              "--spring.main.banner-mode=off",
              "--linden.metrics.interval=50ms",
              "--shop.worker=biller");
    }
    return running;
  }

  @Bean
  @Primary
  JpaTransactionManager transactionManager(EntityManagerFactory entities) {
    return new JpaTransactionManager(entities);
  }

  @Bean
  JdbcTransactionManager jdbc(DataSource dataSource) {
    return new JdbcTransactionManager(dataSource);
  }

  @Bean
  JdbcTransactionManager warehouse() {
    return new JdbcTransactionManager(new SQLiteDataSource());
  }

  @Bean
  OpenTelemetry openTelemetry() {
    return OpenTelemetrySdk.builder()
        .setTracerProvider(
            SdkTracerProvider.builder()
                .addSpanProcessor(SimpleSpanProcessor.create(InMemorySpanExporter.create()))
                .build())
        .setPropagators(ContextPropagators.create(W3CTraceContextPropagator.getInstance()))
        .build();
  }
}
