package dev.linden.internal.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Match;
import dev.linden.Template;
import dev.linden.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlapTest {

  private static final List<Object> VALUES = List.of(1, 2, 2.5, 3, "a", "ab", "b", true);

  private final Random random = new Random(5);

  @Test
  void everyAnswerAgreesWithMatching() {
    List<Tuple> tuples = everyTuple();
    int covered = 0;
    int empty = 0;
    int joined = 0;
    for (int round = 0; round < 4000; round++) {
      boolean positional = round % 4 == 0;
      Template wanted = template(positional);
      List<Template> granted =
          Stream.generate(() -> template(positional != (random.nextInt(20) == 0)))
              .limit(1 + random.nextInt(3))
              .toList();
      Template first = granted.get(0);
      String story = wanted + " under " + granted;
      List<Tuple> matches = tuples.stream().filter(wanted::matches).toList();
      if (Overlap.covers(first, wanted)) {
        covered++;
        assertThat(matches).as(story).allMatch(first::matches);
      }
      if (Overlap.isEmpty(first, wanted)) {
        empty++;
        assertThat(matches).as(story).noneMatch(first::matches);
      }
      Optional<Template> part = Overlap.ofAny(granted, wanted);
      if (part.isPresent()) {
        joined++;
        assertThat(tuples.stream().filter(Template.parse(part.get().toString())::matches))
            .as(story)
            .isEqualTo(
                matches.stream()
                    .filter(tuple -> granted.stream().anyMatch(grant -> grant.matches(tuple)))
                    .toList());
      }
    }
    assertThat(List.of(covered, empty, joined)).allMatch(count -> count > 300);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          null                    | {"k":"a"}              | {"k":"b"} | {"k":{"$in":["a","b"]}}
          {"t":1}                 | {"k":"a"}              | ["x"]     | {"t":1,"k":"a"}
          {"k":{"$in":["a","z"]}} | {"k":"a"}              | {"k":"b"} | {"k":"a"}
          {"n":{"$gt":1}}         | {"n":{"$gt":5,"$lt":9}}| ["x"]     | {"n":{"$gt":5,"$lt":9}}
          {"p":{"$prefix":"ab"}}  | {"p":{"$prefix":"a"}}  | {"p":"z"} | {"p":{"$prefix":"ab"}}
          [null,2]                | ["x",null]             | {"k":"a"} | ["x",2]
          """)
  void usualTemplatesNarrowToWhatOneWouldWrite(String wanted, String a, String b, String part) {
    assertThat(Overlap.ofAny(List.of(Template.parse(a), Template.parse(b)), Template.parse(wanted)))
        .contains(Template.parse(part));
  }

  private static List<Tuple> everyTuple() {
    List<Tuple> tuples = new ArrayList<>(List.of(Tuple.of(Map.of()), Tuple.positional(1)));
    List<Object> values = new ArrayList<>(VALUES);
    values.addAll(Arrays.asList(0, 1.5, 4, "", "aa", "c", null));
    for (Object x : values) {
      tuples.addAll(List.of(Tuple.of("x", x), Tuple.of("y", x)));
      values.forEach(y -> tuples.addAll(List.of(Tuple.of("x", x, "y", y), Tuple.positional(x, y))));
    }
    return tuples;
  }

  private Template template(boolean positional) {
    if (random.nextInt(12) == 0) {
      return Template.any();
    } else if (positional) {
      return Template.positional(match(), random.nextBoolean() ? null : match());
    }
    Template template = Template.of(random.nextInt(4) == 0 ? "y" : "x", match());
    return random.nextInt(3) == 0 && !template.tags().containsKey("y")
        ? template.and("y", match())
        : template;
  }

  private Match match() {
    Match match = condition();
    Match other = condition();
    return random.nextInt(4) == 0 && !match.operators().keySet().equals(other.operators().keySet())
        ? match.and(other)
        : match;
  }

  private Match condition() {
    return switch (random.nextInt(9)) {
      case 0, 1 -> Match.equalTo(pick(VALUES));
      case 2 -> Match.in(pick(VALUES), pick(VALUES));
      case 3, 4 -> Match.of(pick(List.of("$gt", "$gte", "$lt", "$lte", "$ne")), pick(VALUES));
      case 5 -> Match.prefix(pick(List.of("", "a", "ab", "b")));
      case 6 -> Match.regex(pick(List.of("a", "b$")));
      case 7 -> Match.type(pick(List.of("number", "integer", "string")));
      default -> Match.exists(random.nextBoolean());
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
