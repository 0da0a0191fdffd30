package dev.linden.internal.ring;

import dev.linden.Bytes;
import dev.linden.StoreException;
import dev.linden.internal.json.Fields;
import dev.linden.internal.store.Lane;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import dev.linden.internal.write.Appender;
import dev.linden.internal.write.Write;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all nodes must know alike of the archive. It is read afresh each time. Thread-safe. */
public record ArchiveLog(Store store, Appender appender) {

  private static final String SETTINGS = "archive/setting";

  /** Numbered by slot. */
  private static final String BEGUN = "archive/begun";

  /** The newest slot that an archive has begun to take in, and the stream of that archive. */
  public record Begun(long slot, String stream) {}

  public Optional<ArchiveSetting> setting() {
    return last(SETTINGS)
        .map(entry -> Fields.read(entry.body()))
        .filter(fields -> fields.has("stream"))
        .map(fields -> new ArchiveSetting(fields.text("stream"), fields.is("data")));
  }

  /** Null for no archive. */
  public void set(@Nullable ArchiveSetting setting) {
    Bytes body =
        setting == null
            ? Fields.write("stream", null)
            : Fields.write("stream", setting.stream(), "data", setting.withData());
    while (!setting().equals(Optional.ofNullable(setting))) {
      append(
          new LogEntry(SETTINGS, last(SETTINGS).map(last -> last.number() + 1).orElse(0L), body));
    }
  }

  public Optional<Begun> begun() {
    return last(BEGUN).map(e -> new Begun(e.number(), Fields.read(e.body()).text("stream")));
  }

  /** Comes before the slot is read, so that an erasure which is too late for it can tell. */
  void begin(int slot, String stream) {
    while (begun().filter(begun -> begun.slot() >= slot).isEmpty()) {
      append(new LogEntry(BEGUN, slot, Fields.write("stream", stream), store.now(), false));
    }
  }

  private void append(LogEntry entry) {
    Write write = new Write(Unit.of(entry), List.of());
    appender.append(List.of(write), Lane.MAIN);
    if (write.outcome() == Outcome.BUSY) {
      throw StoreException.passing("the space is busy: try again", null);
    }
  }

  private Optional<LogEntry> last(String log) {
    return Optional.ofNullable(store.latest(List.of(log)).get(log));
  }
}
