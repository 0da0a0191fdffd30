package dev.linden.bench.arena;

import static dev.linden.bench.arena.Target.atLeast;
import static dev.linden.bench.arena.Target.atMost;
import static dev.linden.bench.arena.Unit.JOBS_PER_SECOND;
import static dev.linden.bench.arena.Unit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.bench.trial.Figures;
import dev.linden.bench.trial.Sample;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StandingsTest {

  private final Standings standings = new Standings();

  @Test
  void rateIsComparedWithTheHighestMedian() {
    ran("Linden", 900, 100, 300);
    ran("erratic", 10, 5_000, 20);
    ran("steady", 200, 190, 210);
    assertThat(line(JOBS_PER_SECOND, atLeast(2)))
        .startsWith("{\"row\":1,")
        .contains(
            "\"linden\":300,\"peer\":200,\"unit\":\"jobs/s\",\"ratio\":1.5,\"atLeast\":2,\"met\":false",
            "\"peerName\":\"steady\",\"others\":{\"erratic\":20}");
  }

  @Test
  void timeIsComparedWithTheLowestMedianEitherWayUp() {
    ran("Linden", 0.5);
    ran("slow", 8);
    ran("quick", 2);
    assertThat(line(MILLISECONDS, atLeast(2))).contains("\"ratio\":4,\"atLeast\":2,\"met\":true");
    assertThat(line(MILLISECONDS, atMost(0.5)))
        .contains("\"ratio\":0.25,\"atMost\":0.5,\"met\":true");
    assertThat(line(MILLISECONDS, atMost(0.2))).contains("\"met\":false");
  }

  @Test
  void peerThatIsFasterThanTheNamedOneIsShown() {
    ran("Linden", 300);
    ran("named", 100);
    ran("faster", 200);
    assertThat(
            standings.against("named", "work", "figure", JOBS_PER_SECOND, atLeast(3)).json("2", 1))
        .contains("\"ratio\":3,", "\"others\":{\"faster\":200},\"ratioToFastest\":1.5");
  }

  @Test
  void lindenAloneHasNoRatio() {
    ran("Linden", 123_456);
    assertThat(line(JOBS_PER_SECOND, atLeast(2)))
        .contains("\"linden\":123500,\"peer\":null", "\"ratio\":null", "\"met\":null");
  }

  @Test
  void goodRatioMissesItsTargetIfASecondBoundIsPassed() {
    ran("Linden", 100);
    ran("peer", 100);
    Measurement measurement =
        standings.againstBest("work", "figure", JOBS_PER_SECOND, atLeast(0.7));
    assertThat(measurement.withUnder("lost", 0.04, 0.05).json("6", 1)).contains("\"met\":true");
    assertThat(measurement.withUnder("lost", 0.05, 0.05).json("6", 1)).contains("\"met\":false");
  }

  @Test
  void medianAndP99AreThoseOfTheSortedFigures() {
    assertThat(new Sample(List.of(9.0, 1.0, 4.0, 2.0)).median()).isEqualTo(3);
    assertThat(new Sample(List.of(9.0, 1.0, 4.0)).p99()).isEqualTo(9);
    assertThat(new Sample(IntStream.range(0, 200).mapToObj(n -> 200.0 - n).toList()).p99())
        .isEqualTo(198);
  }

  private void ran(String contender, double... figures) {
    for (double figure : figures) {
      standings.add(contender, Figures.of("figure", figure));
    }
  }

  private String line(Unit unit, Target target) {
    return standings.againstBest("work", "figure", unit, target).json("1", 1);
  }
}
