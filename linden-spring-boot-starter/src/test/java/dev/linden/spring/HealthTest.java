package dev.linden.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Space;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

class HealthTest {

  @Test
  void theSpaceIsUpUntilItDoesNotAnswer() {
    Bare.IN_MEMORY.run(
        context -> {
          HealthIndicator indicator = context.getBean(HealthIndicator.class);
          assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);
          context.getBean(Space.class).close();
          assertThat(indicator.health().getStatus()).isEqualTo(Status.DOWN);
        });
  }

  @Test
  void theCheckCanBeTurnedOff() {
    Bare.IN_MEMORY
        .withPropertyValues("management.health.linden.enabled=false")
        .run(context -> assertThat(context).doesNotHaveBean(HealthIndicator.class));
  }
}
