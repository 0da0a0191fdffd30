package dev.linden.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.linden.Claim;
import dev.linden.spring.shop.Billing.Order;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;

class WiringTest extends InShop {

  @Test
  void theSpaceOpensAfterFlyway() {
    assertThat(sql.queryForObject("select had_space from start_up", Boolean.class)).isFalse();
  }

  @Test
  void whatTransactionsCommitIsCountedAndWhatTheyRollBackIsNot() {
    rolledBack(transaction("jdbc"), () -> space.put(tuple("counted")));
    transaction("jdbc")
        .executeWithoutResult(status -> space.putAll(List.of(tuple("counted"), tuple("counted"))));
    Claim claim = space.take(template("counted"));
    transaction("jdbc").executeWithoutResult(status -> claim.done());
    billing.script(customer, job -> job.put(tuple("counted")));
    space.put(new Order(customer, 1));

    await().until(() -> steps("put") == 3);
    assertThat(steps("done")).isEqualTo(1);
    await()
        .ignoreExceptions()
        .until(
            () ->
                registry()
                        .get("linden.tuples")
                        .tags("kind", "counted", "state", "ready")
                        .gauge()
                        .value()
                    == 2);
  }

  @Test
  void aTraceGoesFromATransactionThroughAWorkerMethod() {
    Span request =
        shop.getBean(OpenTelemetry.class).getTracer("shop").spanBuilder("request").startSpan();
    try (var unused = request.makeCurrent()) {
      transaction("jdbc").executeWithoutResult(status -> space.put(new Order(customer, 1)));
    }
    assertThat(space.read(template("mail")).tuple().policy().trace().get("traceparent"))
        .contains(request.getSpanContext().getTraceId());
  }

  @Test
  void thePropertiesAreDescribedForEditors() {
    assertThat(new File("target/classes/META-INF/spring-configuration-metadata.json"))
        .content()
        .contains("linden.workers.grace", "Whether to make the schema if it is missing.");
  }

  private MeterRegistry registry() {
    return shop.getBean(MeterRegistry.class);
  }

  private double steps(String event) {
    return registry().get("linden.steps").tags("kind", "counted", "event", event).counter().count();
  }
}
