package dev.linden.internal.json;

import dev.linden.Entry;
import dev.linden.Step;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** What comes back from a space, as JSON. Fields that do not apply are left out. */
public final class EntryJson {

  private EntryJson() {}

  public static void write(Entry entry, JsonGenerator out) {
    out.writeStartObject();
    text("id", entry.id(), out);
    TupleJson.writeFields(entry.tuple(), out);
    text("state", entry.state(), out);
    out.writeNumberProperty("attempt", entry.attempt());
    text("putAt", entry.putAt(), out);
    text("putBy", entry.putBy(), out);
    text("cause", entry.cause(), out);
    text("changedAt", entry.changedAt(), out);
    text("by", entry.by(), out);
    text("leaseUntil", entry.leaseUntil(), out);
    text("readyAt", entry.readyAt(), out);
    text("error", entry.error(), out);
    out.writeEndObject();
  }

  public static void write(Step step, JsonGenerator out) {
    write(step, false, out);
  }

  /** With the tuple's data and options too. */
  public static void writeWhole(Step step, JsonGenerator out) {
    write(step, true, out);
  }

  private static void write(Step step, boolean whole, JsonGenerator out) {
    out.writeStartObject();
    text("id", step.id(), out);
    out.writeNumberProperty("step", step.number());
    text("event", step.event(), out);
    text("at", step.at(), out);
    out.writeStringProperty("by", step.by());
    out.writeNumberProperty("attempt", step.attempt());
    if (whole) {
      TupleJson.writeFields(step.tuple(), out);
    } else {
      out.writeName("tags").writeRawValue(step.tuple().tagsJson());
    }
    text("error", step.error(), out);
    if (!step.produced().isEmpty()) {
      out.writeArrayPropertyStart("produced");
      step.produced().forEach(id -> out.writeString(id.toString()));
      out.writeEndArray();
    }
    out.writeEndObject();
  }

  private static void text(String name, @Nullable Object value, JsonGenerator out) {
    if (value != null) {
      out.writeStringProperty(
          name, value instanceof Instant instant ? Instants.format(instant) : value.toString());
    }
  }
}
