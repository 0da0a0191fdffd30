package dev.linden.spring;

import static org.awaitility.Awaitility.await;

import dev.linden.Entry;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.spring.shop.Billing;
import dev.linden.spring.shop.Shop;
import java.time.Duration;
import java.util.UUID;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A test in the shared application, with a customer of its own. */
abstract class InShop {

  final ApplicationContext shop = Shop.running();
  final Space space = shop.getBean(Space.class);
  final Billing billing = shop.getBean(Billing.class);
  final JdbcTemplate sql = shop.getBean(JdbcTemplate.class);
  final String customer = UUID.randomUUID().toString();

  TransactionTemplate transaction(String manager) {
    return new TransactionTemplate(shop.getBean(manager, PlatformTransactionManager.class));
  }

  static void rolledBack(TransactionTemplate transaction, Runnable work) {
    transaction.executeWithoutResult(
        status -> {
          work.run();
          status.setRollbackOnly();
        });
  }

  Tuple tuple(String kind) {
    return Tuple.of("kind", kind, "customer", customer);
  }

  Template template(String kind) {
    return Template.of("kind", kind, "customer", customer);
  }

  long count(String kind) {
    return space.count(template(kind));
  }

  long invoices() {
    return sql.queryForObject(
        "select count(*) from invoice where customer = ?", Long.class, customer);
  }

  void insertInvoice() {
    sql.update("insert into invoice values (?, ?)", UUID.randomUUID(), customer);
  }

  State state(UUID id) {
    return space.find(id).orElseThrow().state();
  }

  Entry reaches(UUID id, State state) {
    return await()
        .pollInterval(Duration.ofMillis(5))
        .until(() -> space.find(id).orElseThrow(), entry -> entry.state() == state);
  }
}
