package dev.linden;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each limit is met exactly and then passed by one, from Java and from JSON. */
class LimitsTest {

  private static final int MIB = 1 << 20;

  @Test
  void tupleHasAtMost64Tags() {
    IntFunction<Map<String, Integer>> tags =
        count -> IntStream.range(0, count).boxed().collect(Collectors.toMap(n -> "t" + n, n -> n));
    assertEdge(64, "64 tags", count -> Tuple.of(tags.apply(count)));
    assertEdge(64, "64 tags", count -> Template.of(tags.apply(count)));
    assertEdge(64, "64 tags", count -> Tuple.positional(new Object[count]));
    assertEdge(64, "64 tags", count -> Tuple.parse("{\"tags\":" + zeros(count) + "}"));
    assertEdge(64, "64 tags", count -> Template.parse(zeros(count)));
  }

  @Test
  void tagNestsAtMost64Deep() {
    Symbol marked = new Symbol("s");
    String json = "{\"$symbol\":\"s\"}";
    assertEdge(64, "64 levels", depth -> reread(Tuple.of("a", lists(depth, marked))));
    assertEdge(64, "64 levels", depth -> reread(Tuple.positional(maps(depth, marked))));
    assertEdge(64, "64 levels", depth -> Tuple.parse("{\"tags\":[" + arrays(depth, json) + "]}"));
    assertEdge(64, "64 levels", depth -> Tuple.parse("{\"tags\":[" + objects(depth, "1") + "]}"));
  }

  @Test
  void templateCanNameAnyValueThatATagCanHold() {
    Symbol marked = new Symbol("s");
    assertEdge(64, "64 levels", depth -> reread(Template.of("a", lists(depth, marked))));
    assertEdge(64, "64 levels", depth -> reread(Template.of("a", maps(depth, marked))));
    assertEdge(
        64, "64 levels", depth -> reread(Template.of("a", Match.notEqualTo(lists(depth, marked)))));
    assertEdge(64, "64 levels", depth -> Template.parse("[" + arrays(depth, "1") + "]"));
    assertEdge(64, "64 levels", depth -> Template.parse("[{\"$ne\":" + objects(depth, "1") + "}]"));
  }

  @Test
  void dataNestsAtMost64Deep() {
    Tuple tuple = Tuple.positional();
    assertEdge(64, "64 levels", depth -> reread(tuple.data(lists(depth, 1))).data());
    assertEdge(64, "64 levels", depth -> reread(tuple.data(maps(depth, 0.5))).data());
    assertEdge(64, "64 levels", depth -> tuple.dataJson(objects(depth, "1")));
    assertEdge(
        64, "64 levels", depth -> Tuple.parse("{\"tags\":[],\"data\":" + arrays(depth, "1") + "}"));
  }

  @Test
  void tagsAndDataTakeAtMostOneMebibyteOfUtf8() {
    Tuple empty = Tuple.positional();
    int room = MIB - "[]\"\"".length();
    assertEdge(room, "1 MiB", size -> reread(empty.data("x".repeat(size))));
    assertEdge(room, "1 MiB", size -> reread(Tuple.positional("x".repeat(size))));
    assertEdge(room, "1 MiB", size -> empty.dataJson('"' + "x".repeat(size) + '"'));
    assertEdge(room, "1 MiB", size -> Tuple.parse("{\"tags\": [ \"" + "x".repeat(size) + "\" ]}"));
    assertEdge(room / 3, "1 MiB", size -> reread(empty.data("€".repeat(size))));
    assertEdge(room / 4, "1 MiB", size -> reread(empty.data("😀".repeat(size))));
    assertEdge(room / 6, "1 MiB", size -> reread(empty.data("\0".repeat(size))));
  }

  @Test
  void templateTakesAtMostOneMebibyte() {
    int room = MIB - "[\"\"]".length();
    assertEdge(room, "1 MiB", size -> reread(Template.positional("x".repeat(size))));
    assertEdge(room, "1 MiB", size -> Template.parse("[\"" + "x".repeat(size) + "\"]"));
  }

  @Test
  void numberInATagHasAtMost1000DigitsWrittenOut() {
    List<IntFunction<String>> spellings =
        List.of(
            digits -> "-" + "9".repeat(digits),
            digits -> "9." + "9".repeat(digits - 1),
            digits -> "0." + "0".repeat(digits - 1) + "1",
            digits -> "1e" + (digits - 1),
            digits -> "1e-" + digits);
    for (IntFunction<String> number : spellings) {
      assertEdge(1000, "1000 digits", n -> reread(Tuple.of("a", new BigDecimal(number.apply(n)))));
      assertEdge(1000, "1000 digits", n -> Tuple.parse("{\"tags\":[" + number.apply(n) + "]}"));
      assertEdge(1000, "1000 digits", n -> Template.parse("[" + number.apply(n) + "]"));
    }
  }

  @Test
  void durationIsAtMost100Years() {
    assertEdge(36_500, "100 years", days -> reread(Tuple.positional().ttl(ofDays(days))));
    assertEdge(36_500, "100 years", days -> Tuple.parse("{\"tags\":[],\"ttl\":\"" + days + "d\"}"));
  }

  @Test
  void nameIsAtMost200Characters() {
    assertEdge(200, "200 characters", size -> Take.of(Template.any()).as("x".repeat(size)));
  }

  @Test
  void regexIsBoundedInLengthAndInSteps() {
    assertEdge(2000, "2000 characters", size -> Match.regex("x".repeat(size)));
    assertEdge(498, "2500 steps", count -> Match.regex("a{1000}b{1000}c{" + count + "}"));
  }

  private static void assertEdge(int limit, String named, IntFunction<?> make) {
    assertThat(make.apply(limit)).isNotNull();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertThat(make.apply(limit + 1)).isNull())
        .withMessageContaining(named);
  }

  /** What Java let through must not be refused as JSON. */
  private static Tuple reread(Tuple tuple) {
    assertThat(catchThrowable(() -> Tuple.parse(tuple.toString()))).isNull();
    return tuple;
  }

  private static Template reread(Template template) {
    assertThat(catchThrowable(() -> Template.parse(template.toString()))).isNull();
    return template;
  }

  private static Object lists(int depth, Object core) {
    return depth == 0 ? core : List.of(lists(depth - 1, core));
  }

  private static Object maps(int depth, Object core) {
    return depth == 0 ? core : Map.of("k", maps(depth - 1, core));
  }

  private static String arrays(int depth, String core) {
    return "[".repeat(depth) + core + "]".repeat(depth);
  }

  private static String objects(int depth, String core) {
    return "{\"k\":".repeat(depth) + core + "}".repeat(depth);
  }

  private static String zeros(int count) {
    return Collections.nCopies(count, 0).toString();
  }
}
