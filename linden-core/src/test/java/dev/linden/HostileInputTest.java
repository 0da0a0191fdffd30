package dev.linden;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unguarded, each of these runs for minutes or exhausts the heap or the stack. */
@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostileInputTest {

  private static final Tuple EMPTY = Tuple.positional();

  @ParameterizedTest
  @ValueSource(strings = {"1e999999999", "1e-999999999", "100e2147483647", "1e99999999999"})
  void vastExponentIsRefusedInTagsAndTemplates(String number) {
    assertRefused("1000 digits", () -> Tuple.parse("{\"tags\":[" + number + "]}"));
    assertRefused("1000 digits", () -> Template.parse("[{\"$gt\":" + number + "}]"));
  }

  @ParameterizedTest
  @ValueSource(classes = {Long.class, BigInteger.class, Float[].class})
  void vastExponentInDataIsCarriedButNeverWrittenOut(Class<?> type) {
    assertThatThrownBy(() -> EMPTY.dataJson("1e999999999").dataAs(type))
        .isInstanceOf(MisfitException.class);
  }

  @Test
  void exponentThatNoJavaNumberHoldsIsAMisfit() {
    Tuple tuple = EMPTY.dataJson("1e99999999999");
    assertThatThrownBy(tuple::data).isInstanceOf(MisfitException.class);
    assertThatThrownBy(() -> tuple.dataAs(BigDecimal.class)).isInstanceOf(MisfitException.class);
  }

  @Test
  void millionDigitsAreRefusedInATagAndReadAsData() {
    String digits = "9".repeat(1_000_000);
    assertRefused("1000 digits", () -> Tuple.parse("{\"tags\":[" + digits + "]}"));
    assertThat(((BigInteger) EMPTY.dataJson(digits).data()).bitLength()).isEqualTo(3_321_929);
  }

  @Test
  void endlessNestingIsRefusedWhereverItIs() {
    String deep = "[".repeat(1_000_000);
    assertRefused("64 levels", () -> Template.parse(deep));
    for (String field : List.of("tags", "data", "ttl", "id", "unknown")) {
      assertRefused("64 levels", () -> Tuple.parse("{\"" + field + "\":" + deep));
    }
  }

  @Test
  void listThatHoldsItselfIsRefused() {
    List<Object> cycle = new ArrayList<>();
    cycle.add(Map.of("again", cycle));
    assertRefused("64 levels", () -> Tuple.of("a", cycle));
    assertRefused("64 levels", () -> EMPTY.data(cycle));
  }

  @Test
  void oversizedInputIsRefusedWithoutBeingQuoted() {
    String text = "x".repeat(5_000_000);
    assertRefused("1 MiB", () -> Tuple.parse("{\"tags\":[\"" + text + "\"]}"));
    assertRefused("1 MiB", () -> Tuple.parse("{\"" + text + "\":1}"));
    assertRefused("1 MiB", () -> EMPTY.dataJson("[" + "0,".repeat(2_000_000)));
    assertRefused("not valid JSON", () -> Tuple.parse(text));
    assertRefused("not a receipt", () -> Receipt.parse(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "((a{1000}){1000}){1000}",
        "((a{0,1000}){1,1000}){1000,}",
        "((a{1000}[)]){1000}\\(){1000}",
        "a{1000}\\Q\\E{1000}\\Q\\E{1000}",
        "a{1000}(?s){1000}(?s){1000}",
        "((((((((((a{9}){9}){9}){9}){9}){9}){9}){9}){9}){9})",
        "((){100}){100}"
      })
  void regexThatWouldBlowUpIsRefused(String expression) {
    assertRefused("2500 steps", () -> Match.regex(expression));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(?i)\u1c80",
        "(?si:\\x{01C88})",
        "(?i)[a-\\x{ffff}]",
        "(?i)[a-😀]",
        "(?i)[a-\\龥]"
      })
  void regexWhoseCaseFoldingWouldNeverEndIsRefused(String expression) {
    assertRefused("U+1C80", () -> Match.regex(expression));
  }

  @Test
  void largestRegexesThatAreAllowedStillRun() {
    List<String> expressions =
        List.of(
            "()".repeat(800),
            "^{1000}^{1000}^{490}",
            "(".repeat(999) + "a" + ")".repeat(999),
            "(".repeat(600) + "a" + ")*".repeat(600),
            "^.{1,1000}$",
            "^[a-z0-9]{1,63}(\\.[a-z0-9]{1,63}){0,10}$",
            "(?i)[A-Zа-я一-龥\\x{100}-\\x{1000}]");
    assertThat(expressions)
        .allMatch(
            expression -> Template.of("x", Match.regex(expression)).matches(Tuple.of("x", "a")));
  }

  @Test
  void regexNeverBacktracks() {
    Tuple almost = Tuple.of("x", "a".repeat(100_000) + "!");
    assertThat(Template.of("x", Match.regex("^(a+)+$")).matches(almost)).isFalse();
  }

  private static void assertRefused(String cause, ThrowingCallable call) {
    assertThatIllegalArgumentException()
        .isThrownBy(call)
        .withMessageContaining(cause)
        .satisfies(refusal -> assertThat(refusal.getMessage()).hasSizeLessThan(500));
  }
}
