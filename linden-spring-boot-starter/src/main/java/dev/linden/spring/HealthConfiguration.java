package dev.linden.spring;

import dev.linden.Space;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The space is up if its store answers. A backlog is no reason to restart a process. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HealthIndicator.class)
class HealthConfiguration {

  @Bean
  @ConditionalOnMissingBean(name = "lindenHealthIndicator")
  @ConditionalOnEnabledHealthIndicator("linden")
  HealthIndicator lindenHealthIndicator(Space space, LindenProperties properties) {
    return () -> {
      Health.Builder health = Health.up().withDetail("space", properties.name());
      try {
        return health.withDetail("rotationOverdue", space.ring().overdue().toString()).build();
      } catch (RuntimeException e) {
        return health.down(e).build();
      }
    };
  }
}
