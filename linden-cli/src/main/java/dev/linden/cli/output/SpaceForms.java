package dev.linden.cli.output;

import static dev.linden.cli.output.Form.row;

import dev.linden.Limit;
import dev.linden.Presence;
import dev.linden.RingStatus;
import dev.linden.Schedule;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.discovery.Sighting;
import dev.linden.facts.Archive;
import dev.linden.internal.json.Json;
import dev.linden.internal.json.ValueJson;
import dev.linden.internal.json.Words;
import dev.linden.internal.server.access.Token;
import dev.linden.internal.value.Durations;
import dev.linden.programs.Standing;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The forms of what a space has besides tuples: workers, limits, schedules and its ring. */
public final class SpaceForms {

  private SpaceForms() {}

  public static Form<Token> tokens() {
    return new Form<>(
        token ->
            object(
                "id", token.id(),
                "name", token.name(),
                "grants", token.grants().texts(),
                "spaces", token.spaces(),
                "issuedAt", token.issuedAt(),
                "expires", token.expires()),
        List.of("ID", "NAME", "SPACES", "EXPIRES", "GRANTS"),
        token ->
            row(
                token.id(),
                token.name(),
                String.join(" ", token.spaces()),
                Shown.time(token.expires()),
                token.grants()));
  }

  public static Form<Sighting> servers() {
    return new Form<>(
        server ->
            object("name", server.name(), "url", server.url().toString(), "rinda", server.rinda()),
        List.of("NAME", "URL", "RINDA"),
        server -> row(server.name(), server.url(), server.rinda()));
  }

  public static Form<Standing> programs() {
    return new Form<>(
        program ->
            object(
                "program", program.program(),
                "tuple", program.entry().id(),
                "owner", program.owner(),
                "state", program.state(),
                "line", program.line(),
                "column", program.column(),
                "effect", program.effect(),
                "argument", program.argument(),
                "until", program.until(),
                "fuel", program.fuel(),
                "locals", program.locals(),
                "error", program.entry().error()),
        List.of("PROGRAM", "STATE", "LINE", "AT", "LOCALS"),
        program ->
            row(
                program.program(),
                program.state(),
                program.line(),
                Objects.toString(program.effect(), "")
                    + " "
                    + Objects.toString(program.argument(), ""),
                String.join(" ", program.locals().keySet())));
  }

  public static Form<Presence> workers() {
    return new Form<>(
        worker ->
            object(
                "name", worker.name(),
                "rank", worker.rank(),
                "template", worker.template(),
                "node", worker.node(),
                "since", worker.since(),
                "seenAt", worker.seenAt()),
        List.of("NAME", "RANK", "TEMPLATE", "NODE", "SINCE", "SEEN"),
        worker ->
            row(
                worker.name(),
                worker.rank(),
                Shown.template(worker.template()),
                worker.node(),
                Shown.time(worker.since()),
                Shown.time(worker.seenAt())));
  }

  public static Form<Limit> limits() {
    return new Form<>(
        limit ->
            object(
                "template", limit.template(),
                "per", limit.per(),
                "running", limit.running(),
                "rate", limit.rate(),
                "ordered", limit.ordered(),
                "paused", limit.isPause()),
        List.of("TEMPLATE", "PER", "RUNNING", "RATE", "ORDERED"),
        limit ->
            row(
                Shown.template(limit.template()),
                limit.per(),
                limit.isPause() ? "paused" : limit.running(),
                limit.rate(),
                limit.ordered() ? "yes" : null));
  }

  /** A table has the next tick in the schedule's own zone. */
  public static Form<Schedule> schedules() {
    Instant now = Instant.now();
    return new Form<>(
        schedule ->
            object(
                "name", schedule.name(),
                "cron", schedule.cron(),
                "zone", name(schedule.zone()),
                "missed", schedule.missed(),
                "next", schedule.next(now).orElse(null),
                "tuple", schedule.tuple()),
        List.of("NAME", "CRON", "ZONE", "MISSED", "NEXT", "TAGS", "DATA"),
        schedule ->
            row(
                schedule.name(),
                schedule.cron(),
                name(schedule.zone()),
                schedule.missed(),
                schedule
                    .next(now)
                    .map(
                        tick ->
                            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                                tick.atZone(schedule.zone())))
                    .orElse(null),
                Words.of(schedule.tuple()),
                schedule.tuple().dataJson()));
  }

  public static Form<Archive> archive() {
    return new Form<>(
        set ->
            object(
                "on",
                set != Archive.OFF,
                "data",
                set == Archive.WITH_DATA,
                "stream",
                Archive.STREAM),
        List.of("ON", "DATA", "STREAM"),
        set -> row(set != Archive.OFF, set == Archive.WITH_DATA, Archive.STREAM));
  }

  public static Form<RingStatus> ring() {
    return new Form<>(
        ring ->
            object(
                "slots", ring.dials().slots(),
                "length", Durations.format(ring.dials().length()),
                "retention", Durations.format(ring.dials().retention()),
                "currentSlot", ring.currentSlot(),
                "oldestSlot", ring.oldestSlot(),
                "overdueSeconds", ring.overdue().toSeconds()),
        List.of("SLOTS", "LENGTH", "RETENTION", "CURRENT SLOT", "OLDEST SLOT", "OVERDUE"),
        ring ->
            row(
                ring.dials().slots(),
                Durations.format(ring.dials().length()),
                Durations.format(ring.dials().retention()),
                ring.currentSlot(),
                ring.oldestSlot(),
                ring.overdue().toSeconds() == 0 ? "no" : Shown.duration(ring.overdue())));
  }

  private static String name(ZoneId zone) {
    return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }

  /** Takes names and values in turn, and leaves out those that are null. */
  private static String object(@Nullable Object... pairs) {
    return Json.write(
        out -> {
          out.writeStartObject();
          for (int i = 0; i < pairs.length; i += 2) {
            Object value = pairs[i + 1];
            if (value != null) {
              write(value, out.writeName(String.valueOf(pairs[i])));
            }
          }
          out.writeEndObject();
        });
  }

  private static void write(Object value, JsonGenerator out) {
    if (value instanceof Number
        || value instanceof Boolean
        || value instanceof Template
        || value instanceof Tuple) {
      out.writeRawValue(value.toString());
    } else if (value instanceof Map<?, ?> map) {
      ValueJson.write(map, out);
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      list.forEach(item -> write(item, out));
      out.writeEndArray();
    } else {
      out.writeString(value.toString());
    }
  }
}
