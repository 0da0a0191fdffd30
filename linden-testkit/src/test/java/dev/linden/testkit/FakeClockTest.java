package dev.linden.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class FakeClockTest {

  @Test
  void movesOnlyForward() {
    FakeClock clock = new FakeClock();
    clock.advance(Duration.ofSeconds(90));

    assertThatIllegalArgumentException().isThrownBy(() -> clock.advance(Duration.ofNanos(-1)));
    assertThat(clock.instant()).isEqualTo(FakeClock.START.plusSeconds(90));
  }
}
