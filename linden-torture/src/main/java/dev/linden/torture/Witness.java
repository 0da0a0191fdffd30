package dev.linden.torture;

import dev.linden.Space;
import dev.linden.Step;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Watch;
import dev.linden.Watcher;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Journal;
import dev.linden.torture.history.Note;
import dev.linden.torture.rig.Waiting;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Copies the audit into the journal as it grows, since the store forgets it within seconds. */
final class Witness implements Watcher, AutoCloseable {

  private static final Tuple LAST_WORD = Tuple.of("last word", true);

  private final Space space;
  private final Journal journal;
  private final Instant began;
  private final CountDownLatch finished = new CountDownLatch(1);
  private final Watch watch;
  private long latest;

  Witness(Space space, Journal journal) {
    this.space = space;
    this.journal = journal;
    this.began = Instant.now().minus(journal.now(), ChronoUnit.MICROS);
    this.watch = space.watch(Template.any(), this);
  }

  @Override
  public void on(Step step) {
    if (step.tags().equals(LAST_WORD.tags())) {
      finished.countDown();
      return;
    } else if (step.tag("name") == null) {
      return; // Programs are judged by what they leave behind.
    }
    String by = Objects.requireNonNullElse(step.by(), "");
    long take = !by.isEmpty() && Character.isDigit(by.charAt(0)) ? Long.parseLong(by) : 0;
    latest = ChronoUnit.MICROS.between(began, step.at());
    journal.write(new Note.Audited(Item.nameOf(step), step.number(), step.event(), take, latest));
  }

  @Override
  public void gap() {
    journal.write(new Note.Gap(latest, journal.now()));
  }

  /** Returns once it has seen all that has happened. A gap can swallow a last word. */
  void catchUp() throws Exception {
    Waiting.until(
        "the watch to catch up",
        () -> {
          space.put(LAST_WORD);
          return finished.await(1, TimeUnit.SECONDS);
        });
  }

  @Override
  public void close() {
    watch.close();
  }
}
