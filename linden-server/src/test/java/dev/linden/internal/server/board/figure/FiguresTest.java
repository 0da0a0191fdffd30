package dev.linden.internal.server.board.figure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.server.board.view.Chart;
import dev.linden.testkit.TestSpace;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FiguresTest {

  private static final Tuple JOB = Tuple.of("kind", "job");

  private final TestSpace space = new TestSpace();

  @AfterEach
  void close() {
    space.close();
  }

  @Test
  void pastIsWorkedOutFromTheTuplesAndThenGoesOnByReadings() {
    long start = space.clock().millis();
    space.putAll(Collections.nCopies(10, JOB));
    space.advance(Duration.ofMinutes(1));
    space.consume(Take.of(Template.any()).max(4));
    space.take(Template.any()).reject("oops");
    space.advance(Duration.ofMinutes(1));
    Census first = Census.take(space, null);
    space.advance(Duration.ofSeconds(10));
    space.consume(Take.of(Template.any()).max(4));

    Census census = Census.take(space, first);

    assertThat(
            Stream.of(-30, 30, 90, 125, 130)
                .map(second -> census.at(start + second * 1000L, Reading::open)))
        .containsExactly(0.0, 10.0, 5.0, 3.0, 1.0);
    assertThat(census.at(start + 90_000, Reading::dead)).isEqualTo(1);
    assertThat(Chart.throughput(census, Duration.ofMinutes(2)).series().get(0).latest())
        .isEqualTo("0.4");
  }

  @Test
  void sampleFindsNewStagesBehindMuchOldWork() {
    space.putAll(Collections.nCopies(20_000, JOB));
    space.advance(Duration.ofHours(2));
    space.put(Tuple.of("kind", "order"));
    space.putAll(Collections.nCopies(2_000, JOB));
    space.advance(Duration.ofMinutes(2));
    space.take(Template.of("kind", "order")).done(Tuple.of("kind", "ship"));

    Stages stages = Stages.survey(space, space.clock().instant());

    assertThat(stages.links()).isEqualTo(Map.of(new Stages.Link("order", "ship"), 1L));
    assertThat(stages.sampled()).isTrue();
    assertThat(stages.seen()).isLessThan(10_000);
  }
}
