package dev.linden.torture.check;

import dev.linden.Put;
import dev.linden.torture.history.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Of the tuples with one key, exactly one is put, and every put is told the same id. */
final class Keys implements Rule {

  @Override
  public String title() {
    return "a key admits one tuple";
  }

  @Override
  public Stream<Violation> check(Evidence evidence) {
    return evidence
        .groups(Kind.KEYED)
        .flatMap(
            rivals ->
                breach(rivals, evidence).stream()
                    .map(
                        text ->
                            new Violation(
                                "key " + rivals.get(0).item.group() + " " + text,
                                rivals.stream().flatMap(life -> life.story().stream()).toList())));
  }

  private static Optional<String> breach(List<Life> rivals, Evidence evidence) {
    long seen = rivals.stream().filter(Life::wasSeen).count();
    if (seen > 1) {
      return Optional.of("let in " + seen + " tuples");
    } else if (seen == 0
        && rivals.stream().anyMatch(life -> life.put.ok() && !evidence.isRepeat(life.put))) {
      return Optional.of("was put, and no tuple has it");
    } else if (rivals.stream().flatMap(Keys::answer).map(Put::id).distinct().count() > 1) {
      return Optional.of("was answered with different ids");
    } else if (rivals.stream()
        .anyMatch(life -> answer(life).anyMatch(put -> put.duplicate() == life.wasSeen()))) {
      return Optional.of("was answered wrongly as to which put was the duplicate");
    }
    return Optional.empty();
  }

  private static Stream<Put> answer(Life life) {
    return life.put.offered().stream().skip(life.put.call().puts().indexOf(life.item)).limit(1);
  }
}
