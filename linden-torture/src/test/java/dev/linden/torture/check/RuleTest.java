package dev.linden.torture.check;

import static org.assertj.core.api.Assertions.assertThat;

/** A test of one rule, with a history that it either rejects or, like all the others, accepts. */
abstract class RuleTest {

  final Script script = new Script();

  abstract Rule rule();

  void assertBroken(String... told) {
    assertThat(script.violations(rule())).singleElement().asString().contains(told);
  }

  void assertSound() {
    assertThat(script.violations()).isEmpty();
  }
}
