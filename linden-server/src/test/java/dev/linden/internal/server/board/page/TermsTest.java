package dev.linden.internal.server.board.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.Template;
import java.util.List;
import org.junit.jupiter.api.Test;

class TermsTest {

  @Test
  void spacesPartWordsExceptWithinJson() {
    assertThat(Terms.parse(" a=1  b=\"x \\\" y\" c:={\"$in\": [1, \"] \"]} d=5\" e=f=g"))
        .isEqualTo(
            Template.parse(
                "{\"a\":1,\"b\":\"x \\\" y\",\"c\":{\"$in\":[1,\"] \"]},\"d\":\"5\\\"\",\"e\":\"f=g\"}"));
  }

  @Test
  void unfinishedJsonIsAnError() {
    assertThatThrownBy(() -> Terms.parse("a=\"x")).hasMessageContaining("not valid JSON");
  }

  @Test
  void whatIsWrittenReadsBackTheSame() {
    for (Template template :
        List.of(
            Template.any(),
            Template.of("a b", 1),
            Template.of("a", "\"x"),
            Template.of("a", "x\ty"),
            Template.of("a", "42"),
            Template.positional("a", null))) {
      assertThat(Terms.parse(Terms.of(template))).isEqualTo(template);
    }
  }
}
