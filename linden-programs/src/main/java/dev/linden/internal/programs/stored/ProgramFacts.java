package dev.linden.internal.programs.stored;

import dev.linden.Space;
import dev.linden.Symbol;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Datom;
import dev.linden.facts.Hash;
import dev.linden.internal.facts.content.Cbor;
import dev.linden.internal.facts.datalog.function.Arguments;
import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.plan.LazySource;
import dev.linden.internal.facts.index.Indexes;
import dev.linden.internal.facts.index.View;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Size;
import dev.linden.internal.programs.machine.Code;
import dev.linden.internal.programs.machine.Frame;
import dev.linden.internal.programs.machine.Place;
import dev.linden.internal.programs.machine.Request;
import dev.linden.internal.programs.value.Display;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.internal.programs.value.Walk;
import dev.linden.programs.Standing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stored programs as datoms. Code and bindings that are equal are one entity, with one hash. */
public final class ProgramFacts {

  private static final Set<String> REFS =
      Set.of("continuation/code", "continuation/frame", "continuation/local", "frame/local");
  private static final Set<String> MANY =
      Set.of("continuation/frame", "continuation/local", "frame/local");

  /** Of each program, the innermost calls that are shown. */
  private static final int MOST_FRAMES = 16;

  /** What a value may cost to walk and still be a datom's value, beside its text. */
  private static final long SMALL = 2_000;

  /** Roughly what a datom takes in the three indexes, apart from its value. */
  private static final long DATOM_BYTES = 32;

  private final Meter meter;
  private final Map<Symbol, Attribute> attributes = new HashMap<>();
  private final Map<Hash, Long> shared = new HashMap<>();
  private final List<Datom> batch = new ArrayList<>();
  private Indexes indexes = Indexes.empty(ContentStore.inMemory());
  private long entities;

  private ProgramFacts(Meter meter) {
    this.meter = meter;
  }

  /** The unfinished programs that can be read in a space, as of each run that asks. */
  public static LazySource in(Space space) {
    return meter -> {
      ProgramFacts facts = new ProgramFacts(meter);
      try (Stream<Inspection> programs = Inspection.all(space)) {
        programs.forEach(facts::add);
      }
      return facts.indexes.source(new Object(), Map.copyOf(facts.attributes), View.CURRENT);
    };
  }

  private void add(Inspection program) {
    Standing standing = program.standing();
    long entity = ++entities;
    fact(entity, "continuation/program", standing.program().toString());
    fact(entity, "continuation/tuple", standing.entry().id().toString());
    fact(entity, "continuation/hash", program.parcel().hash().toString());
    fact(entity, "continuation/language", (long) Code.LANGUAGE);
    fact(entity, "continuation/owner", standing.owner());
    fact(entity, "continuation/state", standing.state());
    fact(entity, "continuation/effect", standing.effect());
    fact(entity, "continuation/line", (long) standing.line());
    fact(entity, "continuation/column", (long) standing.column());
    fact(entity, "continuation/fuel", standing.fuel());
    fact(entity, "continuation/until", standing.until());
    fact(entity, "continuation/code", shared("code", Map.of("source", standing.source())));
    Request request = program.continuation().request();
    fact(entity, "continuation/awaits", request == null ? null : small(request.argument(0)));
    program
        .locals()
        .forEach((name, value) -> fact(entity, "continuation/local", local(name, value)));
    frames(entity, program.continuation().top());
    indexes = indexes.with(List.copyOf(batch));
    indexes = indexes.isDue() ? indexes.publish() : indexes;
    batch.clear();
    meter.check();
  }

  private void frames(long continuation, Frame top) {
    long depth = 0;
    for (Frame frame = top; frame != null && depth < MOST_FRAMES; frame = frame.next()) {
      Place place = frame.node().place();
      if (!place.code().isLibrary()) {
        long entity = ++entities;
        fact(continuation, "continuation/frame", entity);
        fact(entity, "frame/depth", depth++);
        fact(entity, "frame/function", frame.function());
        fact(entity, "frame/line", (long) place.line());
        frame.locals().forEach((name, value) -> fact(entity, "frame/local", local(name, value)));
      }
    }
  }

  private long local(String name, @Nullable Object value) {
    Object plain = small(value);
    Map<String, Object> parts = new HashMap<>(Map.of("name", name, "text", Display.of(value)));
    if (plain != null) {
      parts.put("value", plain);
    }
    return shared("local", parts);
  }

  /** Null for a function, and for what is too large or too deep. */
  private static @Nullable Object small(@Nullable Object value) {
    try (Fuel fuel = new Fuel(SMALL)) {
      Walk.over(value, fuel);
      return Arguments.value(value);
    } catch (Fuel.Exhausted | IllegalArgumentException e) {
      return null;
    }
  }

  private long shared(String namespace, Map<String, Object> parts) {
    return shared.computeIfAbsent(
        Hash.of(Cbor.canonical(parts)),
        hash -> {
          long entity = ++entities;
          parts.forEach((name, value) -> fact(entity, namespace + "/" + name, value));
          fact(entity, namespace + "/hash", hash.toString());
          return entity;
        });
  }

  private void fact(long entity, String name, @Nullable Object value) {
    if (value != null) {
      Attribute attribute =
          attributes.computeIfAbsent(
              new Symbol(name),
              key -> new Attribute(key, MANY.contains(name), REFS.contains(name), false, false));
      meter.step();
      meter.hold(DATOM_BYTES + Size.of(value));
      long t = indexes.t() + 1;
      batch.add(new Datom(entity, attribute.name(), value, t, Datom.transaction(t), true));
    }
  }
}
