package dev.linden.spring;

import dev.linden.observe.LindenMetrics;
import dev.linden.spring.internal.transaction.StepCounter;
import io.micrometer.core.instrument.MeterRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Asks for the registry only when beans are made, so it need not know what configures one. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(MeterRegistry.class)
class MetricsConfiguration {

  @Bean
  @ConditionalOnMissingBean
  @Nullable LindenMetrics lindenMetrics(
      ObjectProvider<MeterRegistry> registries, LindenProperties properties) {
    MeterRegistry registry = registries.getIfUnique();
    return registry == null
        ? null
        : new LindenMetrics(registry, properties.name(), properties.metrics().interval());
  }

  @Bean
  @Nullable StepCounter lindenStepCounter(ObjectProvider<LindenMetrics> provider) {
    LindenMetrics metrics = provider.getIfUnique();
    return metrics == null ? null : metrics::counting;
  }
}
