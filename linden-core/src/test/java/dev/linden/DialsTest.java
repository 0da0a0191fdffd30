package dev.linden;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialsTest {

  @ParameterizedTest
  @CsvSource({
    "1, PT1S, 1 slots: give 2 to 64",
    "65, PT1S, 65 slots: give 2 to 64",
    "8, PT0.999S, 999ms: give 1s to 365d",
    "8, P366D, 366d: give 1s to 365d"
  })
  void dialOutOfRangeIsRefusedWithTheRange(int slots, Duration length, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Dials(slots, length))
        .withMessageEndingWith(reason);
  }
}
