package dev.linden.torture.check;

import dev.linden.torture.history.Note;
import org.junit.jupiter.api.Test;

class BoundsTest extends RuleTest {

  @Override
  Rule rule() {
    return new Bounds();
  }

  @Test
  void catchesANodeThatRanOutOfHeap() {
    script.note(new Note.Exit(7, 0, Bounds.OUT_OF_MEMORY));
    assertBroken("node 7 ran out of heap");
  }

  @Test
  void catchesStartUpThatGrows() {
    for (int node = 1; node <= 30; node++) {
      script.note(new Note.Start(node, node, node * 200_000L));
    }
    assertBroken("start-up grew");
  }

  @Test
  void someSlowStartsAreSound() {
    for (int node = 1; node <= 30; node++) {
      script.note(new Note.Start(node, node, node > 20 && node % 3 > 0 ? 9_000_000 : 400_000));
    }
    assertSound();
  }
}
