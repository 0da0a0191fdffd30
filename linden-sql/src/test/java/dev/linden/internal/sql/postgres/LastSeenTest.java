package dev.linden.internal.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LastSeenTest {

  @Test
  void slowAnswerDoesNotUndoASealButALaterQuestionCan() {
    LastSeen seen = new LastSeen(null);
    long beforeTheSeal = LastSeen.ticks();
    seen.sawSlot(5, beforeTheSeal);

    seen.sawSlot(4, beforeTheSeal);
    assertThat(seen.slot()).isEqualTo(5);
    seen.sawSlot(4, LastSeen.ticks() + 1);
    assertThat(seen.slot()).isEqualTo(4);
  }
}
