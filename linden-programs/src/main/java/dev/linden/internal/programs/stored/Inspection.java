package dev.linden.internal.programs.stored;

import dev.linden.AccessException;
import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.StoreException;
import dev.linden.Template;
import dev.linden.internal.programs.machine.Continuation;
import dev.linden.internal.programs.machine.Frame;
import dev.linden.internal.programs.machine.Place;
import dev.linden.internal.programs.machine.Request;
import dev.linden.internal.programs.value.Display;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.internal.store.Micros;
import dev.linden.programs.Standing;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stored program, opened to be looked at. Nothing here is run, so its seal is not checked. */
public record Inspection(Entry entry, Parcel parcel, Continuation continuation) {

  public static Stream<Inspection> all(Space space) {
    return Stream.concat(unfinished(space, Kinds.WAITERS), unfinished(space, Kinds.PROGRAMS))
        .map(entry -> of(entry, space))
        .flatMap(Optional::stream);
  }

  private static Stream<Entry> unfinished(Space space, Template kind) {
    return space.list(Filter.of(kind).in(State.READY, State.DELAYED, State.CLAIMED, State.DEAD));
  }

  public static Optional<Inspection> of(Entry entry, Space space) {
    if (!Kinds.isReserved(entry.tag("kind"))) {
      return Optional.empty();
    }
    try (Fuel fuel = new Fuel(Fuel.DEFAULT)) {
      Parcel parcel = Parcel.of(entry, space, part -> Objects.equals(part.cause(), entry.cause()));
      Inspection inspection = new Inspection(entry, parcel, parcel.open(fuel));
      inspection.standing();
      return Optional.of(inspection);
    } catch (StoreException | AccessException e) {
      throw e;
    } catch (RuntimeException e) {
      return Optional.empty(); // Anyone who may put can put nonsense under these tags.
    }
  }

  /** The values that the program can name where it stands. */
  Map<String, @Nullable Object> locals() {
    Map<String, @Nullable Object> locals = new TreeMap<>(continuation.globals());
    Frame frame = continuation.top().inProgram();
    if (!frame.node().place().code().isLibrary()) {
      locals.putAll(frame.locals());
    }
    return locals;
  }

  public Standing standing() {
    Map<String, String> shown = new LinkedHashMap<>();
    locals().forEach((name, value) -> shown.put(name, Display.of(value)));
    Header header = parcel.header();
    Request request = continuation.request();
    Place place = continuation.place();
    return new Standing(
        entry,
        header.program(),
        header.owner(),
        parcel.source(),
        place.line(),
        place.column(),
        request == null ? null : request.effect().toString(),
        request == null ? null : Display.of(request.argument(0)),
        Collections.unmodifiableMap(shown),
        header.fuel(),
        header.until() == 0 ? null : Micros.toInstant(header.until()));
  }
}
