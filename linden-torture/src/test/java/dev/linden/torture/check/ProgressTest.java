package dev.linden.torture.check;

import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import org.junit.jupiter.api.Test;

class ProgressTest extends RuleTest {

  @Override
  Rule rule() {
    return new Progress();
  }

  @Test
  void catchesATupleThatNeverDrained() {
    script.note(new Note.Leftover(script.put(Kind.TASK).name(), "claimed"));
    assertBroken("never drained", "claimed");
  }

  @Test
  void catchesANodeThatEndedUnasked() {
    script.note(new Note.Exit(4, 0, 1));
    assertBroken("node 4 ended unasked");
  }

  @Test
  void catchesAnExceptionThatIsNotPromised() {
    script.note(new Note.Surprise(0, "java.lang.NullPointerException"));
    assertBroken("NullPointerException");
  }
}
