package dev.linden.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a command line came to. */
record Result(int status, String out, String err) {

  List<String> lines() {
    assertThat(status).as(err).isZero();
    return out.lines().toList();
  }

  List<JsonNode> json() {
    return lines().stream().map(JsonMapper.shared()::readTree).toList();
  }

  /** The JSON at a pointer, in each line. */
  List<String> each(String pointer) {
    return json().stream().map(line -> line.at(pointer).toString()).toList();
  }

  /** The text at a pointer, in the only line. */
  String text(String pointer) {
    assertThat(lines()).hasSize(1);
    return json().get(0).at(pointer).asString();
  }

  void isRefusal(int expected, String... saying) {
    assertThat(err).hasLineCount(1).startsWith("linden: ").doesNotContain("Exception");
    assertThat(List.of(saying)).allSatisfy(words -> assertThat(err).contains(words));
    assertThat(status).as(err).isEqualTo(expected);
    assertThat(out).isEmpty();
  }
}
