package dev.linden.internal.server.board.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.internal.server.board.figure.Stages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiagramTest {

  @Test
  void cycleIsDrawnFromWhereWorkComesIn() {
    Diagram diagram =
        Diagram.of(
            Map.of(
                new Stages.Link("approve", "draft"), 1L, new Stages.Link("draft", "approve"), 1L),
            Set.of("draft"));

    assertThat(diagram.boxes()).map(Diagram.Box::kind).containsExactly("draft", "approve");
    assertThat(diagram.arrows()).filteredOn(Diagram.Arrow::back).hasSize(1);
  }

  @Test
  void roomAtTheSidesIsOnlyForArrowsThatGoRound() {
    Stages.Link down = new Stages.Link("a", "b");
    assertThat(Diagram.of(Map.of(down, 1L), Set.of("a")).left()).isEqualTo(-4);
    assertThat(Diagram.of(Map.of(down, 1L, new Stages.Link("b", "a"), 1L), Set.of("a")).left())
        .isEqualTo(-72);
  }

  @Test
  void anyLinksGiveEachKindAPlaceOfItsOwn() {
    Random random = new Random(5);
    for (int round = 0; round < 200; round++) {
      Map<Stages.Link, Long> links = new HashMap<>();
      for (int i = random.nextInt(40); i >= 0; i--) {
        links.put(new Stages.Link("k" + random.nextInt(15), "k" + random.nextInt(15)), 1L);
      }

      Diagram diagram = Diagram.of(links, Set.of());

      assertThat(diagram.boxes())
          .map(Diagram.Box::kind)
          .hasSameElementsAs(
              links.keySet().stream().flatMap(link -> Stream.of(link.from(), link.to())).toList());
      assertThat(diagram.boxes()).map(box -> List.of(box.x(), box.y())).doesNotHaveDuplicates();
    }
  }
}
