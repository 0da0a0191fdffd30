package dev.linden.internal.server.board.figure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import java.util.Collections;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GlancesTest {

  private enum Found implements Partial {
    PART,
    WHOLE;

    @Override
    public boolean cut() {
      return this == PART;
    }
  }

  private final Glances glances = new Glances();
  private final AtomicInteger looks = new AtomicInteger();
  private final CountDownLatch end = new CountDownLatch(1);

  @AfterEach
  void close() {
    glances.close();
  }

  private Found slowly(Found previous) {
    looks.incrementAndGet();
    try {
      end.await();
      return Found.WHOLE;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Found.PART;
    }
  }

  private Found offTheAskersThread(Found previous) {
    return Thread.currentThread().getName().startsWith("linden-board")
        ? Found.WHOLE
        : slowly(previous);
  }

  @Test
  void slowLookGivesWhatItHasAndIsFinishedOnceForAllViewers() {
    for (int viewer = 0; viewer < 20; viewer++) {
      assertThat(glances.at("slow", Asker.now(true), this::slowly))
          .extracting(Glance::value, Glance::pending)
          .containsExactly(Found.PART, true);
    }
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
    assertThat(glances.at("quick", Asker.now(true), previous -> "done").value()).isEqualTo("done");
    await().until(() -> looks.get() == 3); // Here, in the brief lane, and in the lengthy one.
    await()
        .until(() -> !glances.at("middling", Asker.now(false), this::offTheAskersThread).pending());

    end.countDown();

    await()
        .untilAsserted(
            () ->
                assertThat(glances.at("slow", Asker.now(true), this::slowly))
                    .extracting(Glance::value, Glance::pending)
                    .containsExactly(Found.WHOLE, false));
  }

  @Test
  void wholeAnswerStandsThoughItCameLate() {
    Glance<Found> late =
        glances.at(
            "late",
            Asker.now(false),
            previous -> {
              slowly(previous);
              return Found.WHOLE;
            });

    assertThat(late).extracting(Glance::value, Glance::pending).containsExactly(Found.WHOLE, false);
  }

  @Test
  void failureIsThrownAndThenTriedAgain() {
    assertThatThrownBy(
            () ->
                glances.at(
                    "key",
                    Asker.now(true),
                    previous -> {
                      throw new IllegalStateException("down");
                    }))
        .hasMessage("down");
    assertThat(glances.at("key", Asker.now(true), previous -> "up").value()).isEqualTo("up");
  }

  @Test
  void listThatIsInterruptedKeepsItsRowsAndSaysSo() {
    try (Space space = Linden.open("mem:")) {
      space.putAll(Collections.nCopies(1_000, Tuple.of("kind", "job")));

      Matches<UUID> found =
          Matches.of(
              space.list(Template.any()),
              1_000,
              entry -> {
                Thread.currentThread().interrupt();
                return entry.id();
              });

      assertThat(Thread.interrupted()).isTrue();
      assertThat(found.cut()).isTrue();
      assertThat(found.rows()).hasSizeBetween(1, 999);
    }
  }
}
