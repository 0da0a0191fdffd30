package dev.linden.spring;

import dev.linden.observe.LindenTracing;
import io.opentelemetry.api.OpenTelemetry;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Traces puts and handlers if there is an {@link OpenTelemetry} bean. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(OpenTelemetry.class)
class TracingConfiguration {

  @Bean
  @ConditionalOnMissingBean
  @Nullable LindenTracing lindenTracing(ObjectProvider<OpenTelemetry> provider) {
    OpenTelemetry openTelemetry = provider.getIfUnique();
    return openTelemetry == null ? null : new LindenTracing(openTelemetry);
  }
}
