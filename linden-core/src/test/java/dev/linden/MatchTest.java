package dev.linden;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchTest {

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # condition                 | accepted                        | refused
          1                           | 1, 1.0, 1.000, 10e-1, 0.1E1     | "1", true, [1], 1.0000000000000000001
          0                           | 0, -0, -0.0, 0e5                | false, null, "", 1e-400
          1970670598291982290         | 1970670598291982290.0           | 1970670598291982291, 1.9706705982919823e18
          18446744073709551616        | 1.8446744073709551616e19        | 0, 18446744073709551617
          "1"                         | "1", "\\u0031"                  | 1, "1.0", {"$symbol":"1"}
          null                        | null                            | "null", false, 0, []
          {"$symbol":"a"}             | {"$symbol":"a"}                 | "a", {"$symbol":"A"}
          {"$bytes":"AQ=="}           | {"$bytes":"AQ"}                 | "AQ==", {"$bytes":"AQA="}, [1]
          {"$instant":"2030-01-01T00:00:00Z"} | {"$instant":"2030-01-01T01:00:00+01:00"} | "2030-01-01T00:00:00Z"
          [1,null]                    | [1.0,null]                      | [1,2], [1], [null,1]
          {"a":1,"b":2}               | {"b":2.0,"a":1}                 | {"a":1}, {"a":1,"b":2,"c":3}
          {"$eq":{"$gt":1}}           | {"$gt":1}                       | 2
          {"$ne":1}                   | 2, "1", null                    | 1, 1.0
          {"$in":[1,"a",null,[2]]}    | 1.0, "a", null, [2.0]           | "1", 2, ["a"]
          {"$in":[]}                  | ''                              | null, [], 0
          {"$gt":2}                   | 2.01, 10, 1e30                  | 2.0, -3, "3", null, [3]
          {"$gte":2}                  | 2.0, 3                          | 1.99, "2"
          {"$lt":2}                   | 1.99, -1e30                     | 2.0, "1", null, false
          {"$lte":2}                  | 2.0, 1                          | 2.01, "2", true
          {"$gte":1,"$lt":3}          | 1, 2.9                          | 0, 3
          {"$gt":"b"}                 | "ba", "c"                       | "b", "B", {"$symbol":"c"}
          {"$gt":"\\uffff"}           | "😀"                            | "z", "\\ud800"
          {"$gt":{"$bytes":"fw=="}}   | {"$bytes":"gA=="}               | {"$bytes":"AP8="}
          {"$lt":{"$instant":"2030-01-01T00:00:00.5Z"}} | {"$instant":"2030-01-01T00:00:00Z"} | 0, "2029"
          {"$regex":"b+c"}            | "abbcd", "bc"                   | "ac", {"$symbol":"bc"}, ["bc"]
          {"$regex":"^[0-9]$"}        | "1"                             | 1, "12"
          {"$regex":"(?i)^é.$"}       | "É😀"                           | "e😀"
          {"$prefix":"a."}            | "a.", "a.b"                     | "ab", "a", "ba.", {"$symbol":"a."}
          {"$type":"null"}            | null                            | "null", 0
          {"$type":"boolean"}         | true, false                     | "true", 1
          {"$type":"number"}          | 1, 1.5, 1e400                   | "1"
          {"$type":"integer"}         | 1, 2.0, 1e30, 0.0               | 1.5, 1e-30, "1"
          {"$type":"string"}          | ""                              | {"$symbol":""}, {"$bytes":""}
          {"$type":"symbol"}          | {"$symbol":""}                  | ""
          {"$type":"bytes"}           | {"$bytes":""}                   | "", []
          {"$type":"instant"}         | {"$instant":"2030-01-01T00:00:00Z"} | "2030-01-01T00:00:00Z"
          {"$type":"array"}           | [], [1]                         | {}
          {"$type":"object"}          | {}, {"a":1}                     | [], {"$symbol":"a"}
          {"$search":"^b.c"}          | "bxc", {"$symbol":"bxc"}, {"$bytes":"Yv9j"} | "bc", ["bxc"], 1
          {"$decimal":true}           | 1.0, 1e30, 0.5                  | 1, 18446744073709551617, "1.0"
          {"$decimal":false}          | 1, 18446744073709551617         | 1.0, 1e30, "1", null
          {"$anyOf":[0,{"$gt":5,"$lt":7}]} | 0.0, 6                     | 1, 7, "6"
          {"$anyOf":[]}               | ''                              | null, 0
          {"$has":{"a":{"$gt":1},"b":{"$exists":false}}} | {"a":2,"c":0} | {"a":1}, {"a":2,"b":0}, {}, 2
          {"$exists":true}            | null, false, 0                  | ''
          {"$exists":false}           | ''                              | null, false, 0
          """)
  void conditionAcceptsExactlyItsValues(String condition, String accepted, String refused) {
    Template template = Template.parse("{\"x\":" + condition + "}");
    assertThat(tagged(accepted)).allMatch(template::matches);
    assertThat(tagged(refused)).noneMatch(template::matches);
    assertThat(template.matches(Tuple.of("other", 1)))
        .as("a missing tag")
        .isEqualTo(condition.equals("{\"$exists\":false}"));
  }

  @Test
  void conditionsWithinConditionsAreCountedTogether() {
    Match[] sixteen = Stream.generate(Match::any).limit(16).toArray(Match[]::new);
    Match inner = Match.anyOf(sixteen);
    assertThat(Template.of("x", Match.anyOf(inner)).matches(Tuple.of("x", 1))).isTrue();
    assertThatThrownBy(() -> Match.anyOf(inner, inner)).hasMessageContaining("limit of 32");
  }

  @Test
  void tagCountKeepsOutTuplesWithOtherTags() {
    Template template = Template.parse("{\"a\":1,\"$tags\":1}");
    try (Space space = Linden.open("mem:")) {
      space.put(Tuple.of("a", 1, "b", 2));
      space.put(Tuple.of("a", 1));
      assertThat(space.list(template).map(Entry::tuple)).containsExactly(Tuple.of("a", 1));
    }
  }

  @Test
  void eachFactoryIsTheOperatorOfItsName() {
    Match all =
        Stream.of(
                Match.equalTo(1),
                Match.notEqualTo(2),
                Match.in(3, null),
                Match.greaterThan(4),
                Match.atLeast(5),
                Match.lessThan(6),
                Match.atMost(7),
                Match.regex("r"),
                Match.prefix("p"),
                Match.type("bytes"),
                Match.any())
            .reduce(Match::and)
            .orElseThrow();
    assertThat(all)
        .hasToString(
            """
            {"$eq":1,"$ne":2,"$in":[3,null],"$gt":4,"$gte":5,"$lt":6,"$lte":7,\
            "$regex":"r","$prefix":"p","$type":"bytes","$exists":true}""");
  }

  @Test
  void operatorCannotBeUsedTwiceOnOneTag() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Match.atLeast(1).and(Match.atLeast(2)))
        .withMessageContaining("$gte is given twice");
  }

  @Test
  void javaNumbersOfEveryClassMatchByValue() {
    List<Object> ones =
        List.of(1, 1L, (short) 1, (byte) 1, 1f, 1d, BigInteger.ONE, new BigDecimal("1.00"));
    for (Object one : ones) {
      assertThat(ones).allMatch(other -> Template.of("n", one).matches(Tuple.of("n", other)));
    }
  }

  @Test
  void floatIsTheDecimalThatItPrintsAs() {
    Tuple tuple = Tuple.of("float", 0.1f, "double", Double.parseDouble("2e23"));
    assertThat(Template.parse("{\"float\":0.1,\"double\":2e23}").matches(tuple)).isTrue();
  }

  private static List<Tuple> tagged(String values) {
    return Tuple.parse("{\"tags\":[" + values + "]}").fields().stream()
        .map(value -> Tuple.of("x", value))
        .toList();
  }
}
