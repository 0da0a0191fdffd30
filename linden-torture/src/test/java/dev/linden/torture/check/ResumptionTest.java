package dev.linden.torture.check;

import dev.linden.torture.history.Note;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumptionTest extends RuleTest {

  @Override
  Rule rule() {
    return new Resumption();
  }

  private void left(String traces) {
    Stream.of(traces.split(";")).forEach(what -> script.note(new Note.Trace(7, what)));
  }

  @Test
  void acceptsAWholeRunWhetherOrNotItsSubmitterHeard() {
    left("result [0, 1, 2];fact 2;fact 0;fact 1");
    assertSound();
  }

  @Test
  void catchesAProgramThatWasLost() {
    script.note(new Note.Submitted(7));
    assertBroken("program 7 should have left");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fact 0;fact 2;result [0, 1, 2]",
        "fact 0;fact 1;fact 1;fact 2;result [0, 1, 2]",
        "fact 0;fact 1;fact 2;result [0, 1, 1]",
        "fact 0;fact 1;fact 2;result [0, 1, 2];result [0, 1, 2]",
        "fact 0;fact 1;fact 2;result [0, 1, 2];left receipt"
      })
  void catchesAnEffectThatWasLostOrRepeated(String traces) {
    left(traces);
    assertBroken("program 7", "fact 2");
  }
}
