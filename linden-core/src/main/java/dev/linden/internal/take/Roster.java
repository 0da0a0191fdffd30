package dev.linden.internal.take;

import dev.linden.Bytes;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import dev.linden.internal.write.Committer;
import dev.linden.internal.write.Write;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The templates for which there has been a worker, kept in a log. Thread-safe. */
public final class Roster {

  private static final String LOG = "roster";
  private static final int PAGE = 1000;

  private final Store store;
  private final Committer committer;
  private final Set<Template> templates = new LinkedHashSet<>();
  private long next;

  public Roster(Store store, Committer committer) {
    this.store = store;
    this.committer = committer;
  }

  public void announce(Template template) {
    for (LogEntry entry = entryFor(template); entry != null; entry = entryFor(template)) {
      Write write = new Write(Unit.of(entry), List.of());
      committer.commit(List.of(write));
      if (write.outcome() == Outcome.WON) {
        return;
      }
    }
  }

  /** The log's next entry, unless the template is there already. */
  private synchronized @Nullable LogEntry entryFor(Template template) {
    return read().contains(template)
        ? null
        : new LogEntry(LOG, next, Bytes.of(template.toString().getBytes(StandardCharsets.UTF_8)));
  }

  /** Whether a known worker matches a tuple. It reads the log when first asked; for one thread. */
  public Predicate<Tuple> wanted() {
    return new Predicate<>() {
      private @Nullable Set<Template> known;

      @Override
      public boolean test(Tuple tuple) {
        if (known == null) {
          known = read();
        }
        return known.stream().anyMatch(template -> template.matches(tuple));
      }
    };
  }

  private synchronized Set<Template> read() {
    List<LogEntry> entries;
    do {
      entries = store.log(LOG, next, PAGE);
      for (LogEntry entry : entries) {
        templates.add(Template.parse(new String(entry.body().toArray(), StandardCharsets.UTF_8)));
        next = entry.number() + 1;
      }
    } while (entries.size() == PAGE);
    return Set.copyOf(templates);
  }
}
