package dev.linden.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PaceTest {

  private final Pace pace = new Pace(1);

  @Test
  void oneLargeTupleCutsTheAllowanceToWhatFitsAndSmallOnesRestoreIt() {
    finish(5_000, 100);
    assertThat(pace.allowance(0)).isEqualTo(4_096);

    finish(1, 1 << 20);
    assertThat(pace.allowance(0)).isEqualTo(8);

    finish(500, 100);
    assertThat(pace.allowance(0)).isEqualTo(4_096);
  }

  private void finish(int jobs, int bytes) {
    for (int i = 0; i < jobs; i++) {
      pace.finished(1_000, bytes, 0);
    }
  }
}
