package dev.linden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.internal.json.Json;
import dev.linden.internal.json.TupleJson;
import dev.linden.internal.value.Order;
import dev.linden.internal.value.Values;
import java.io.ByteArrayInputStream;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonParser;

class ValuePropertiesTest {

  private final RandomValues random = new RandomValues(7);

  @Test
  void valuesAreInOneTotalOrder() {
    List<Object> sorted =
        Stream.generate(() -> Values.of(random.value())).limit(400).sorted(Order::compare).toList();
    int[] rank = new int[sorted.size()];
    for (int i = 1; i < rank.length; i++) {
      rank[i] = rank[i - 1] + (Order.equal(sorted.get(i - 1), sorted.get(i)) ? 0 : 1);
    }
    for (int i = 0; i < rank.length; i++) {
      for (int j = 0; j < rank.length; j++) {
        Object a = sorted.get(i);
        Object b = sorted.get(j);
        assertThat(Integer.signum(Order.compare(a, b)))
            .as("%s against %s", a, b)
            .isEqualTo(Integer.compare(rank[i], rank[j]));
        assertThat(Order.equal(a, b)).as("%s against %s", a, b).isEqualTo(rank[i] == rank[j]);
      }
    }
  }

  @Test
  void operatorsAgreeOnWhatIsEqual() {
    for (int i = 0; i < 5_000; i++) {
      Object operand = random.value();
      Tuple tuple = Tuple.of("x", random.value());
      Predicate<Match> accepts = match -> Template.of("x", match).matches(tuple);
      assertThat(accepts.test(Match.equalTo(operand)))
          .as("%s against %s", operand, tuple)
          .isEqualTo(accepts.test(Match.in(Collections.singletonList(operand))))
          .isEqualTo(accepts.test(Match.of("$gte", operand).and(Match.of("$lte", operand))))
          .isNotEqualTo(accepts.test(Match.notEqualTo(operand)));
    }
  }

  @Test
  void tupleSurvivesJsonInUtf8() {
    for (int i = 0; i < 3_000; i++) {
      Tuple tuple = random.tuple();
      Tuple back = Tuple.parse(throughUtf8(tuple));
      assertThat(back).isEqualTo(tuple).hasSameHashCodeAs(tuple);
      assertThat(back.tags()).containsExactlyEntriesOf(tuple.tags());
      assertThat(back.fields()).isEqualTo(tuple.fields());
    }
  }

  @Test
  void tupleSurvivesAStreamOfBytes() {
    for (int i = 0; i < 1_000; i++) {
      Tuple tuple = random.tuple();
      try (JsonParser in =
          Json.parser(new ByteArrayInputStream(tuple.toString().getBytes(UTF_8)))) {
        in.nextToken();
        assertThat(TupleJson.read(in)).isEqualTo(tuple);
      }
    }
  }

  @Test
  void templateMatchesTheSameTuplesAfterJson() {
    List<Tuple> tuples = Stream.generate(random::tuple).limit(200).toList();
    for (int i = 0; i < 2_000; i++) {
      Template template = random.template();
      Template back = Template.parse(throughUtf8(template));
      assertThat(back).isEqualTo(template).hasSameHashCodeAs(template);
      assertThat(tuples.stream().filter(back::matches).toList())
          .as("%s", template)
          .isEqualTo(tuples.stream().filter(template::matches).toList());
    }
  }

  private static String throughUtf8(Object written) {
    return new String(written.toString().getBytes(UTF_8), UTF_8);
  }
}
