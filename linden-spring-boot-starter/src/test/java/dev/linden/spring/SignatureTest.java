package dev.linden.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.linden.Entry;
import dev.linden.Job;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.spring.shop.Billing.Order;
import dev.linden.testkit.TestSpace;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.annotation.Transactional;

class SignatureTest {

  static class Aimless {
    @LindenWorker
    void work(Job job) {}
  }

  static class OddParameter {
    @LindenWorker
    void work(Order order, String text) {}
  }

  static class TwoRecords {
    @LindenWorker
    void work(Order one, Order other) {}
  }

  static class OddResult {
    @LindenWorker
    List<String> work(Order order) {
      return List.of();
    }
  }

  static class BadJson {
    @LindenWorker(template = "{\"n\": {\"$near\": 1}}")
    void work() {}
  }

  static class BadThreads {
    @LindenWorker(threads = "many")
    void work(Order order) {}
  }

  static class NoThreads {
    @LindenWorker(threads = "0")
    void work(Order order) {}
  }

  static class BadLease {
    @LindenWorker(lease = "soon")
    void work(Order order) {}
  }

  static class Unresolved {
    @LindenWorker(name = "${missing}")
    void work(Order order) {}
  }

  static class Static {
    @LindenWorker
    static void work(Order order) {}
  }

  static class Asynchronous {
    @LindenWorker
    @Async
    void work(Order order) {}
  }

  static class Unmanaged {
    @LindenWorker
    @Transactional
    void work(Order order) {}
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments(Aimless.class, "does not say what to take"),
        arguments(OddParameter.class, "passed as its String"),
        arguments(TwoRecords.class, "one record"),
        arguments(OddResult.class, "List<java.lang.String>"),
        arguments(BadJson.class, "$near"),
        arguments(BadThreads.class, "threads must be a whole number"),
        arguments(NoThreads.class, "threads must be at least 1"),
        arguments(BadLease.class, "\"soon\" is not a duration"),
        arguments(Unresolved.class, "missing"),
        arguments(Static.class, "static"),
        arguments(Asynchronous.class, "@Async"),
        arguments(Unmanaged.class, "no transactional proxy"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeFailsTheStartAndNamesTheMethod(Class<?> bean, String cause) {
    Bare.IN_MEMORY
        .withBean(bean)
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContainingAll(bean.getName() + ".work", cause));
  }

  sealed interface Answer {}

  record Accepted(int attempt) implements Answer {}

  static class Clerk {
    @LindenWorker(template = "{\"customer\": \"acme\"}")
    Optional<Answer> work(Entry entry, Order order) {
      return order.cents() > 0 ? Optional.of(new Accepted(entry.attempt())) : Optional.empty();
    }
  }

  @Test
  void aRecordNarrowsTheTemplateOnASpaceOfTheApplicationsOwn() {
    Bare.NOWHERE
        .withBean(TestSpace.class)
        .withBean(Clerk.class)
        .run(
            context -> {
              TestSpace space = context.getBean(TestSpace.class);
              space.put(new Order("acme", 1));
              space.put(new Order("acme", 0));
              space.put(new Order("other", 1));
              space.put(Tuple.of("kind", "complaint", "customer", "acme"));
              space.drain();
              assertThat(space.list(Template.any()))
                  .map(entry -> entry.tag("kind", String.class))
                  .containsExactlyInAnyOrder("order", "complaint", "Accepted");
            });
  }
}
