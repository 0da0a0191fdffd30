package dev.linden.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.linden.Entry;
import dev.linden.State;
import dev.linden.Tuple;
import dev.linden.spring.shop.Billing;
import dev.linden.spring.shop.Billing.Order;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

class WorkerMethodTest extends InShop {

  @Test
  void effectsCompletionAndPutsAreOneCommit() {
    AtomicReference<State> atCommit = new AtomicReference<>();
    billing.script(
        customer,
        job -> {
          job.put(tuple("alert"));
          TransactionSynchronizationManager.registerSynchronization(
              new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                  atCommit.set(state(job.id()));
                }
              });
        });
    UUID id = space.put(order());

    assertThat(await().until(atCommit::get, Objects::nonNull)).isEqualTo(State.DONE);
    assertThat(List.of(invoices(), count("mail"), count("alert"))).containsOnly(1L);
    assertThat(space.read(template("mail")).cause()).isEqualTo(id);
  }

  @ParameterizedTest
  @ValueSource(strings = {"order", "rush"})
  void aLostClaimRollsTheEffectsBack(String kind) {
    CompletableFuture<Integer> ending = new CompletableFuture<>();
    billing.script(
        customer,
        job -> {
          TransactionSynchronizationManager.registerSynchronization(
              new TransactionSynchronization() {
                @Override
                public void afterCompletion(int status) {
                  ending.complete(status);
                }
              });
          if (kind.equals("rush")) {
            insertInvoice();
          }
          CompletableFuture.runAsync(() -> space.cancel(job.id())).join();
        });
    space.put(order().with("kind", kind));

    assertThat(ending.join()).isEqualTo(TransactionSynchronization.STATUS_ROLLED_BACK);
    assertThat(List.of(invoices(), count("mail"))).containsOnly(0L);
  }

  @Test
  void aListIsPutFromATransactionOfAnotherManager() {
    billing.script(customer, job -> insertInvoice());
    reaches(space.put(order().with("kind", "rush")), State.DONE);
    assertThat(List.of(invoices(), count("mail"))).containsExactly(1L, 2L);
  }

  @Test
  void aCheckedExceptionRollsBack() {
    assertFailsWithoutEffects(
        "no paper",
        job -> {
          throw new IOException("no paper");
        });
  }

  @Test
  void failingTheJobRollsBack() {
    assertFailsWithoutEffects("no ink", job -> job.fail("no ink"));
  }

  @Test
  void aRollbackFailsTheJob() {
    assertFailsWithoutEffects(
        "marked for rollback",
        job -> TransactionAspectSupport.currentTransactionStatus().setRollbackOnly());
  }

  @Test
  void aCommitThatFailsFailsTheJob() {
    assertFailsWithoutEffects("invoice_customer_key", job -> insertInvoice());
  }

  @Test
  void aRetryAroundTheTransactionPutsOnce() {
    MethodInterceptor retry =
        call -> {
          try {
            return ((ProxyMethodInvocation) call).invocableClone().proceed();
          } catch (IOException e) {
            billing.script(customer, job -> job.put(tuple("alert")));
            return call.proceed();
          }
        };
    billing.script(
        customer,
        job -> {
          job.put(tuple("alert"));
          throw new IOException("no paper");
        });
    ((Advised) billing).addAdvice(0, retry);
    try {
      assertThat(reaches(space.put(order()), State.DONE).attempt()).isEqualTo(1);
    } finally {
      ((Advised) billing).removeAdvice(retry);
    }
    assertThat(List.of(invoices(), count("mail"), count("alert"))).containsOnly(1L);
  }

  @Test
  void aRejectionKeepsWhatTheMethodWroteAndPutsNothing() {
    billing.script(customer, job -> job.reject("fraud"));
    assertThat(reaches(space.put(order()), State.DEAD).error()).isEqualTo("fraud");
    assertThat(List.of(invoices(), count("mail"))).containsExactly(1L, 0L);
  }

  @Test
  void aTupleThatDoesNotFitTheRecordIsADeadLetterAtOnce() {
    Entry dead = reaches(space.put(tuple("order").data(Map.of("cents", "many"))), State.DEAD);
    assertThat(dead.attempt()).isEqualTo(1);
    assertThat(dead.error()).contains("cents");
  }

  @Test
  void theApplicationMayCallAWorkerMethodLikeAnyOther() throws Exception {
    assertThat(billing.bill(new Order(customer, 1), null).customer()).isEqualTo(customer);
    assertThat(List.of(invoices(), count("mail"))).containsExactly(1L, 0L);
  }

  @Test
  void attributesAreResolved() {
    assertThat(space.workers())
        .map(worker -> worker.name() + " " + worker.rank() + " " + worker.template())
        .containsExactly(
            "billing.quote 0 {\"kind\":\"quote\",\"cents\":{\"$gt\":0}}",
            "billing.rush 0 {\"kind\":\"rush\"}",
            "biller 3 {\"kind\":\"order\"}");

    CompletableFuture<Entry> taken = new CompletableFuture<>();
    billing.script(customer, job -> taken.complete(job.entry()));
    space.put(order());
    assertThat(Duration.between(taken.join().changedAt(), taken.join().leaseUntil())).hasMinutes(2);
    assertThat(taken.join().putBy()).isEqualTo("shop");
  }

  private void assertFailsWithoutEffects(String error, Billing.Script script) {
    billing.script(customer, script);
    assertThat(reaches(space.put(order().attempts(1)), State.DEAD).error()).contains(error);
    assertThat(List.of(invoices(), count("mail"))).containsOnly(0L);
  }

  private Tuple order() {
    return Tuple.of(new Order(customer, 100));
  }
}
