package dev.linden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** The small values that calls to a space are made of. */
class ArgumentsTest {

  private static final Receipt RECEIPT = new Receipt(new UUID(-1, 2), Long.MIN_VALUE + 1);
  private static final Take TAKE = Take.of(Template.any());

  @Test
  void receiptSurvivesAsText() {
    assertThat(Receipt.parse(RECEIPT.toString())).isEqualTo(RECEIPT);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Receipt.parse(RECEIPT.tuple().toString()))
        .withMessageContaining("is not a receipt");
  }

  @Test
  void takeNamesTheArgumentThatIsWrong() {
    Map<String, ThrowingCallable> causes =
        Map.of(
            "max must be at least 1, not 0", () -> TAKE.max(0),
            "ahead must be at least 0, not -1", () -> TAKE.ahead(-1),
            "max and ahead", () -> TAKE.max(Integer.MAX_VALUE).ahead(1),
            "wait must be", () -> TAKE.waiting(ofSeconds(-1)),
            "lease must be", () -> TAKE.lease(Duration.ZERO),
            "a name is", () -> TAKE.as("a\0"));
    causes.forEach(
        (cause, call) ->
            assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(cause));
  }

  @Test
  void anyLongerWaitIsForever() {
    assertThat(TAKE.waiting(ofSeconds(Long.MAX_VALUE)).waiting()).isEqualTo(Take.FOREVER);
  }

  @Test
  void doneNamesEachClaimOnceAndAtLeastOne() {
    assertThat(new Settlement.Done(List.of(RECEIPT, RECEIPT), List.of()).receipts())
        .containsExactly(RECEIPT);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Settlement.Done(List.of(), List.of()))
        .withMessageContaining("receipts");
  }

  @Test
  void longErrorKeepsBothEndsAndNoHalfOfACharacter() {
    String error = new Settlement.Fail(RECEIPT, "\0>" + "😀".repeat(9_000) + "<", false).error();
    assertThat(error).hasSize(8_000).startsWith("\ufffd>😀").endsWith("😀<");
    assertThat(UTF_8.newEncoder().canEncode(error)).isTrue();
  }
}
