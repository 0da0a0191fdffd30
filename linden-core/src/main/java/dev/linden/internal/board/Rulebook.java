package dev.linden.internal.board;

import dev.linden.Limit;
import dev.linden.Rate;
import dev.linden.Template;
import dev.linden.internal.json.Fields;
import dev.linden.internal.store.LogKey;
import dev.linden.internal.store.Store;
import dev.linden.internal.value.Canonical;
import dev.linden.internal.write.Committer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The limits of the space. Thread-safe. */
public final class Rulebook {

  /**
   * The limits at one point in their history.
   *
   * @param fence a claim that was judged by them must not commit if this entry exists
   */
  public record Edition(Map<String, Limit> limits, LogKey fence) {}

  private final Ledger ledger;
  private final Map<String, Limit> limits = new TreeMap<>();

  public Rulebook(Store store, Committer committer) {
    this.ledger = new Ledger("limits", store, committer, false, this::apply);
  }

  public Ledger ledger() {
    return ledger;
  }

  /**
   * Reads what is new. Each limit comes under a name that it keeps when only its numbers change.
   */
  public Edition current() {
    ledger.read();
    return known();
  }

  /** As last read. */
  public Edition known() {
    synchronized (ledger) {
      return new Edition(Collections.unmodifiableMap(new TreeMap<>(limits)), ledger.unread());
    }
  }

  /** Returns whether that changed anything. */
  public boolean set(Limit limit) {
    if (limit.running() == null && limit.rate() == null && !limit.ordered()) {
      throw new IllegalArgumentException(
          "this limit limits nothing: give it running, a rate or order");
    }
    Limit rule = limit.isPause() ? Limit.of(limit.template()).running(0) : limit;
    return ledger.append(
        () -> {
          return rule.equals(limits.get(name(rule)))
              ? null
              : Fields.write(
                  "remove",
                  List.of(),
                  "template",
                  rule.template().toString(),
                  "per",
                  rule.per(),
                  "running",
                  rule.running(),
                  "rate",
                  rule.rate() == null ? null : rule.rate().toString(),
                  "ordered",
                  rule.ordered());
        });
  }

  /** Removes those of a template's limits that pass a test; false if there were none. */
  public boolean remove(Template template, Predicate<Limit> which) {
    return ledger.append(
        () ->
            named(template, which).isEmpty()
                ? null
                : Fields.write("remove", named(template, which)));
  }

  private List<Map<String, String>> named(Template template, Predicate<Limit> which) {
    return limits.values().stream()
        .filter(
            limit ->
                Canonical.of(limit.template()).equals(Canonical.of(template)) && which.test(limit))
        .map(limit -> Map.of("name", name(limit)))
        .toList();
  }

  private void apply(Fields entry) {
    entry.list("remove").forEach(removed -> limits.remove(removed.text("name")));
    if (entry.has("template")) {
      Limit limit =
          new Limit(
              Template.parse(entry.text("template")),
              entry.has("per") ? entry.text("per") : null,
              entry.has("running") ? (int) entry.number("running") : null,
              entry.has("rate") ? Rate.parse(entry.text("rate")) : null,
              entry.is("ordered"));
      limits.put(name(limit), limit);
    }
  }

  private static String name(Limit limit) {
    return Canonical.of(limit.template())
        + (limit.isPause() ? " paused" : limit.per() == null ? "" : " per " + limit.per());
  }
}
