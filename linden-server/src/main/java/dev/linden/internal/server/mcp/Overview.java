package dev.linden.internal.server.mcp;

import dev.linden.AccessException;
import dev.linden.Entry;
import dev.linden.Space;
import dev.linden.Stats;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.json.RecordShape;
import dev.linden.internal.value.Durations;
import dev.linden.internal.value.Text;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The tool that shows which kinds of work are waiting. */
final class Overview {

  private static final int MOST_KINDS = 40;
  private static final int LONGEST_TEXT = 300;

  /** How many ready tuples are looked at for examples, before a kind is searched for by name. */
  private static final int SAMPLE = 200;

  private Overview() {}

  static String of(Caller caller) {
    Map<String, Stats.Backlog> kinds = kinds(caller.space());
    List<Map.Entry<String, Stats.Backlog>> shown =
        kinds.entrySet().stream()
            .sorted(Comparator.comparingLong(kind -> -kind.getValue().ready()))
            .limit(MOST_KINDS)
            .toList();
    boolean anyReady = !shown.isEmpty() && shown.get(0).getValue().ready() > 0;
    Map<String, String> examples =
        anyReady ? tags(caller.space(), Template.any(), SAMPLE) : Map.of();
    return Answer.of(
        out -> {
          out.writeStringProperty("you", caller.name());
          out.writeArrayPropertyStart("grants");
          (caller.grants().isEmpty() ? List.of("admin") : caller.grants())
              .forEach(out::writeString);
          out.writeEndArray().writeArrayPropertyStart("kinds");
          shown.forEach(
              kind -> kind(kind.getKey(), kind.getValue(), examples, caller.space(), out));
          out.writeEndArray();
          if (kinds.size() > shown.size()) {
            out.writeNumberProperty("moreKinds", kinds.size() - shown.size());
          }
          out.writeStringProperty(
              "next",
              anyReady
                  ? "To work on a kind, call take with a match such as {\"kind\": ...}."
                  : "Nothing that you may see is ready. To wait for work, call take with a wait.");
        });
  }

  private static Map<String, Stats.Backlog> kinds(Space space) {
    try {
      return space.stats().kinds();
    } catch (AccessException e) {
      if (!e.isAuthenticated()) {
        throw e;
      }
      return Map.of(); // One who may only put still learns of the grants.
    }
  }

  private static void kind(
      String kind,
      Stats.Backlog backlog,
      Map<String, String> examples,
      Space space,
      JsonGenerator out) {
    out.writeStartObject();
    out.writeStringProperty("kind", kind.isEmpty() ? null : Text.cut(kind, LONGEST_TEXT));
    out.writeNumberProperty("ready", backlog.ready());
    out.writeNumberProperty("delayed", backlog.delayed());
    out.writeNumberProperty("claimed", backlog.claimed());
    out.writeNumberProperty("dead", backlog.dead());
    if (backlog.ready() > 0) {
      Duration waited = Duration.ofSeconds(backlog.oldestReady().toSeconds());
      out.writeStringProperty("longestWait", Durations.format(waited));
      String example = examples.containsKey(kind) ? examples.get(kind) : example(space, kind);
      if (example != null && example.length() <= LONGEST_TEXT) {
        out.writeName("exampleTags").writeRawValue(example);
      }
    }
    out.writeEndObject();
  }

  private static @Nullable String example(Space space, String kind) {
    try {
      return tags(space, Template.of(RecordShape.KIND, kind), 1).get(kind);
    } catch (AccessException e) {
      return null; // The name came from a first field or a number, and the grant is for that.
    }
  }

  /** Of the first ready match of each kind, among so many. */
  private static Map<String, String> tags(Space space, Template template, int among) {
    try (Stream<Entry> ready = space.list(template)) {
      return ready
          .limit(among)
          .map(Entry::tuple)
          .collect(Collectors.toMap(RecordShape::kindOf, Tuple::tagsJson, (first, later) -> first));
    }
  }
}
