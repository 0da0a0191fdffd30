package dev.linden.internal.programs.run;

import dev.linden.Entry;
import dev.linden.Symbol;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.json.TemplateJson;
import dev.linden.internal.programs.stored.Kinds;
import dev.linden.internal.programs.value.Border;
import dev.linden.internal.programs.value.Expect;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.internal.programs.value.Table;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tuples and templates as programs write and see them. */
final class Spelling {

  private static final Set<String> DURATIONS =
      Set.of("ttl", "delay", "backoff", "lease", "timeout", "patience");

  private Spelling() {}

  static Tuple tuple(@Nullable Object tags, @Nullable Object options, Fuel fuel) {
    Table whole = Expect.table(options).with(new Symbol("tags"), tags, fuel);
    for (String option : DURATIONS) {
      if (whole.field(option) instanceof Long millis) {
        whole = whole.with(new Symbol(option), millis + "ms", fuel);
      }
    }
    Tuple tuple = Tuple.parse(Border.toJsonText(whole, fuel));
    if (tuple.tags().containsKey(Kinds.STEP)
        || Kinds.isReserved(tuple.tag("kind"))
        || Kinds.is(Kinds.RESULT, tuple)) {
      throw new IllegalArgumentException("only evaluators put the tuples of programs: use eval");
    }
    return tuple;
  }

  static Template template(@Nullable Object value, Fuel fuel) {
    if (!(value instanceof Table) && !(value instanceof List)) {
      throw Expect.misfit("a template, which is a map or a vector", value);
    }
    Template template = TemplateJson.of(Border.toJson(value, fuel));
    if (template.tags().containsKey(Kinds.STEP)) {
      throw new IllegalArgumentException("only evaluators take the tuples of programs");
    }
    return template;
  }

  /** A duration, or options that hold one; null for none. */
  static @Nullable Duration timeout(@Nullable Object given) {
    if (given instanceof Table options
        && (options.size() > 1
            || (!options.isEmpty() && !options.containsKey(new Symbol("timeout"))))) {
      throw new IllegalArgumentException("the only option here is :timeout");
    }
    Object timeout = given instanceof Table options ? options.field("timeout") : given;
    return timeout == null ? null : Expect.duration(timeout);
  }

  static Table entry(Entry entry, Fuel fuel) {
    Tuple tuple = entry.tuple();
    fuel.makeItems(32);
    return Table.of(
        "id", entry.id().toString(),
        "tags", Border.fromJson(tuple.isPositional() ? tuple.fields() : tuple.tags(), fuel),
        "data", data(entry, fuel),
        "attempt", (long) entry.attempt(),
        "putAt", entry.putAt(),
        "putBy", entry.putBy());
  }

  private static @Nullable Object data(Entry entry, Fuel fuel) {
    return Border.fromJsonText(Objects.toString(entry.tuple().dataJson()), fuel);
  }
}
