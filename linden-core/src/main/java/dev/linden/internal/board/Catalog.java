package dev.linden.internal.board;

import dev.linden.Bytes;
import dev.linden.internal.json.Fields;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.Store;
import dev.linden.internal.write.Committer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Named definitions that all nodes know alike, kept as a log of edits. Now and then an entry holds
 * them all, and becomes the {@linkplain Ledger#BASE base} of those that follow. Thread-safe.
 */
public final class Catalog<T> {

  /**
   * The definitions at one point in their history, by name.
   *
   * @param fence a write that was judged by them must not commit if this entry exists
   */
  public record Edition<T>(Map<String, T> definitions, LogKey fence) {}

  /** A base serves this many edits, or one for each definition if that is more. */
  private static final int EDITS_PER_BASE = 64;

  private record Edit(Map<String, Fields> set, List<String> remove) {}

  private final Store store;
  private final Ledger ledger;
  private final BiFunction<String, Fields, T> parser;
  private final Map<String, Fields> written = new HashMap<>();

  /** Filled on demand, since much of what is read has been replaced before anyone asks. */
  private final Map<String, T> parsed = new HashMap<>();

  private long base;

  public Catalog(
      String topic, Store store, Committer committer, BiFunction<String, Fields, T> parser) {
    this.store = store;
    this.parser = parser;
    this.ledger = new Ledger(topic, store, committer, false, this::apply);
  }

  public Ledger ledger() {
    return ledger;
  }

  /** Reads what is new. */
  public Edition<T> current() {
    ledger.read();
    return known();
  }

  /** As last read. */
  public Edition<T> known() {
    synchronized (ledger) {
      written.forEach(
          (name, fields) -> parsed.computeIfAbsent(name, absent -> parser.apply(name, fields)));
      return new Edition<>(Collections.unmodifiableMap(new TreeMap<>(parsed)), ledger.unread());
    }
  }

  /**
   * Returns whether that changed anything.
   *
   * @param definition is asked, once all is read, for the new one, or null to keep what is there
   */
  public boolean set(String name, Supplier<@Nullable Fields> definition) {
    return ledger.append(
        () -> {
          Fields fields = definition.get();
          return fields == null ? null : entry(new Edit(Map.of(name, fields), List.of()));
        });
  }

  /** Asks for the names once all is read. Returns whether there were any. */
  public boolean remove(Supplier<List<String>> names) {
    return ledger.append(
        () -> {
          List<String> removed = names.get();
          return removed.isEmpty() ? null : entry(new Edit(Map.of(), removed));
        });
  }

  /** Blanks every definition that has been removed or replaced. */
  public void forget() {
    ledger.append(() -> ledger.unread().number() <= base + 1 ? null : whole(written));
    LogKey kept;
    synchronized (ledger) {
      kept = new LogKey(ledger.unread().name(), base);
    }
    store.blank(kept);
  }

  private Bytes entry(Edit edit) {
    if (ledger.unread().number() - base < Math.max(EDITS_PER_BASE, written.size())) {
      return write(base, edit);
    }
    Map<String, Fields> all = new HashMap<>(written);
    edit.remove.forEach(all::remove);
    all.putAll(edit.set);
    return whole(all);
  }

  private Bytes whole(Map<String, Fields> all) {
    return write(ledger.unread().number(), new Edit(all, List.of()));
  }

  private static Bytes write(long base, Edit edit) {
    return Fields.write(
        Ledger.BASE,
        base,
        "remove",
        edit.remove.stream().map(name -> Map.of("name", name)).toList(),
        "set",
        edit.set.entrySet().stream()
            .map(named -> Map.of("name", named.getKey(), "to", named.getValue().object()))
            .toList());
  }

  private void apply(Fields entry) {
    if (entry.number(Ledger.BASE) != base) {
      base = entry.number(Ledger.BASE);
      written.clear();
      parsed.clear();
    }
    for (Fields removed : entry.list("remove")) {
      written.remove(removed.text("name"));
      parsed.remove(removed.text("name"));
    }
    for (Fields set : entry.list("set")) {
      written.put(set.text("name"), set.fields("to"));
      parsed.remove(set.text("name"));
    }
  }
}
