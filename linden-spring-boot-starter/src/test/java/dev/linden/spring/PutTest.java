package dev.linden.spring;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.Entry;
import dev.linden.Transaction;
import dev.linden.Tuple;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

class PutTest extends InShop {

  @Test
  void anInvoiceAndItsMailAreOneCommit() {
    billing.invoice(
        customer,
        () -> {
          space.put(tuple("mail"));
          assertThat(count("mail")).isZero();
        });
    assertThat(List.of(invoices(), count("mail"), count("archive"))).containsOnly(1L);
  }

  @Test
  void aRolledBackInvoiceIsNeverMailed() {
    Runnable declined =
        () -> {
          space.put(tuple("mail"));
          throw new IllegalStateException("declined");
        };
    assertThatThrownBy(() -> billing.invoice(customer, declined)).hasMessage("declined");
    assertThat(List.of(invoices(), count("mail"))).containsOnly(0L);
  }

  @Test
  void aCommitThatFailsPutsNothingNotEvenWhatItsFlushPut() {
    Runnable twice =
        () -> {
          space.put(tuple("mail"));
          insertInvoice();
        };
    assertThatThrownBy(() -> billing.invoice(customer, twice))
        .hasStackTraceContaining("invoice_customer_key");
    assertThat(List.of(invoices(), count("mail"), count("archive"))).containsOnly(0L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"transactionManager", "jdbc"})
  void everyWayToPutJoins(String manager) {
    for (boolean commit : new boolean[] {false, true}) {
      transaction(manager)
          .executeWithoutResult(
              status -> {
                space.put(tuple("mail").key(customer));
                assertThat(space.putAsync(tuple("mail"))).isCompleted();
                Stream<Tuple> many = Stream.generate(() -> tuple("mail")).limit(1200);
                assertThat(
                        space.load(
                            Stream.concat(many, Stream.of(tuple("mail").key(customer))).iterator(),
                            put -> {}))
                    .isEqualTo(1200);
                if (!commit) {
                  status.setRollbackOnly();
                }
              });
      assertThat(count("mail")).isEqualTo(commit ? 1202 : 0);
    }
  }

  @Test
  void aLoadThatFailsLeavesNothingInATransactionThatGoesOn() {
    Iterator<Tuple> broken =
        IntStream.range(0, 1500).mapToObj(i -> tuple("mail").attempts(i < 1400 ? 1 : 0)).iterator();
    billing.invoice(
        customer,
        () ->
            assertThatThrownBy(() -> space.load(broken, put -> {}))
                .hasMessageContaining("attempts"));
    assertThat(List.of(invoices(), count("mail"))).containsExactly(1L, 0L);
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        TransactionDefinition.PROPAGATION_REQUIRES_NEW,
        TransactionDefinition.PROPAGATION_NOT_SUPPORTED
      })
  void aPutInAnInnerScopeOutlivesTheOuterRollback(int propagation) {
    TransactionTemplate inner = transaction("transactionManager");
    inner.setPropagationBehavior(propagation);
    rolledBack(
        transaction("transactionManager"),
        () -> {
          inner.executeWithoutResult(status -> space.put(tuple("alert")));
          space.put(tuple("mail"));
        });
    assertThat(List.of(count("alert"), count("mail"))).containsExactly(1L, 0L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"transactionManager", "jdbc"})
  void putsFromCallbacksAfterTheCommitAreNotLost(String manager) {
    TransactionSynchronization callbacks =
        new TransactionSynchronization() {
          @Override
          public void afterCommit() {
            space.put(tuple("mail"));
          }

          @Override
          public void afterCompletion(int status) {
            space.put(tuple("mail"));
            transaction(manager).executeWithoutResult(late -> space.put(tuple("mail")));
          }
        };
    transaction(manager)
        .executeWithoutResult(
            status -> TransactionSynchronizationManager.registerSynchronization(callbacks));
    assertThat(count("mail")).isEqualTo(3);
  }

  @Test
  void aReadOnlyTransactionRefusesAPut() {
    TransactionTemplate reading = transaction("transactionManager");
    reading.setReadOnly(true);
    reading.setName("Reports.list");
    assertThatThrownBy(() -> reading.executeWithoutResult(status -> space.put(tuple("mail"))))
        .isInstanceOf(IllegalTransactionStateException.class)
        .hasMessageContainingAll("Reports.list", "read-only");
  }

  @Test
  void aTransactionOnAnotherDataSourceRefusesAPutEvenAfterItHasReadFromOurs() {
    transaction("warehouse")
        .executeWithoutResult(
            status -> {
              assertThat(invoices()).isZero();
              assertThatThrownBy(() -> space.put(tuple("mail")))
                  .hasMessageContainingAll("not on the space's database", "join-if-possible");
            });
  }

  @Test
  void insideATransactionOnAnotherDataSourceAPutJoinsTheOuterOneOnOurs() {
    rolledBack(
        transaction("transactionManager"),
        () -> transaction("warehouse").executeWithoutResult(status -> space.put(tuple("mail"))));
    assertThat(count("mail")).isZero();
  }

  @Test
  void aTransactionManagerThatIsNoBeanIsJoinedToo() {
    rolledBack(
        new TransactionTemplate(new JdbcTransactionManager(shop.getBean(DataSource.class))),
        () -> space.put(tuple("mail")));
    assertThat(count("mail")).isZero();
  }

  @Test
  void aCallAndATransactionOfTheSpaceDoNotJoin() {
    rolledBack(
        transaction("transactionManager"),
        () -> {
          Optional<Entry> price = space.call(Tuple.of("kind", "quote", "cents", 21), ofSeconds(10));
          assertThat(price.orElseThrow().data()).isEqualTo(42L);
          try (Transaction own = space.transaction()) {
            own.put(tuple("alert"));
            own.commit();
          }
        });
    assertThat(count("alert")).isEqualTo(1);
  }
}
