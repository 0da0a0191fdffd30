package dev.linden.spring;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** Contexts with nothing but the starter, which start in milliseconds. */
final class Bare {

  static final ApplicationContextRunner NOWHERE =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(LindenAutoConfiguration.class));

  static final ApplicationContextRunner IN_MEMORY = NOWHERE.withPropertyValues("linden.url=mem:");

  private Bare() {}
}
