package dev.linden.internal.server.board.view;

import dev.linden.Entry;
import dev.linden.State;
import dev.linden.internal.json.RecordShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * A tuple in a list. It is small, whatever the tuple's size.
 *
 * @param chips some of the tags other than the kind
 * @param moreTags how many were left out
 */
public record Row(
    UUID id,
    String kind,
    List<Chip> chips,
    long moreTags,
    String preview,
    State state,
    long attempt,
    String putBy,
    String by,
    Moment changed,
    String error) {

  private static final int CHIPS = 4;

  public static Row of(Entry entry) {
    String kind = RecordShape.kindOf(entry.tuple());
    List<Chip> chips = new ArrayList<>(Chip.of(entry.tuple(), 40));
    if (!kind.isEmpty()) {
      chips.remove(Math.max(0, List.copyOf(entry.tags().keySet()).indexOf("kind")));
    }
    String json = Objects.requireNonNullElse(entry.tuple().dataJson(), "");
    return new Row(
        entry.id(),
        Shown.kind(kind),
        List.copyOf(chips.subList(0, Math.min(CHIPS, chips.size()))),
        Math.max(0, chips.size() - CHIPS),
        json.equals("{}")
            ? ""
            : Shown.start(json.startsWith("\"") ? String.valueOf(entry.data()) : json, 160),
        entry.state(),
        entry.attempt(),
        Hidden.escape(entry.putBy()),
        Hidden.escape(Objects.requireNonNullElse(entry.by(), entry.putBy())),
        new Moment(entry.changedAt()),
        Shown.start(Objects.requireNonNullElse(entry.error(), ""), 240));
  }
}
