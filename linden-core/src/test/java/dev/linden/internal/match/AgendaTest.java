package dev.linden.internal.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AgendaTest {

  private final Agenda agenda = new Agenda();
  private final UUID tuple = new UUID(1, 1);

  @Test
  void aLaterStepReplacesTheAlarmAndAnEarlierOneDoesNot() {
    agenda.set(tuple, 1, 100);
    agenda.set(tuple, 2, 200);
    agenda.set(tuple, 1, 50);

    assertThat(agenda.ring(199)).isEmpty();
    assertThat(agenda.ring(200)).containsExactly(tuple);
    assertThat(agenda.next()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void anEndingCallsTheAlarmOff() {
    agenda.set(tuple, 1, 100);
    agenda.set(tuple, 2, 0);

    assertThat(agenda.ring(100)).isEmpty();
  }

  @Test
  void keepsABoundedNumberAndAllThatComeBeforeItsHorizon() {
    int count = 5 * Agenda.CAPACITY;
    List<Integer> times = new ArrayList<>(IntStream.rangeClosed(1, count).boxed().toList());
    Collections.shuffle(times, new Random(1));
    times.forEach(time -> agenda.set(new UUID(0, time), 0, time));

    assertThat(agenda.ring(count))
        .hasSize((int) agenda.horizon() - 1)
        .hasSizeBetween(Agenda.CAPACITY, 2 * Agenda.CAPACITY);
    assertThat(agenda.next()).isEqualTo(agenda.horizon());
  }
}
