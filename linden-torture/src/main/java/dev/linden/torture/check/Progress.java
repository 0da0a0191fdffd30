package dev.linden.torture.check;

import dev.linden.torture.history.Note;
import java.util.stream.Stream;

/** Once the faults have healed, everything drains. Nothing fails in a way that is not promised. */
final class Progress implements Rule {

  @Override
  public String title() {
    return "everything drains, and nothing else goes wrong";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return Stream.of(
            evidence.history.all(Note.Surprise.class).map(note -> Violation.of(note.what())),
            evidence
                .history
                .all(Note.Exit.class)
                .filter(exit -> exit.status() != Bounds.OUT_OF_MEMORY)
                .map(exit -> Violation.of("node " + exit.node() + " ended unasked", exit)),
            evidence
                .lives()
                .filter(life -> life.leftover != null)
                .map(life -> Violation.in(life, "never drained")))
        .flatMap(violations -> violations);
  }
}
