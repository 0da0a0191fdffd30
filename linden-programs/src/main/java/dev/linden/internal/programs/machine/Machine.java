package dev.linden.internal.programs.machine;

import static java.util.Objects.requireNonNull;

import dev.linden.internal.programs.value.Fuel;
import dev.linden.programs.ProgramException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a continuation until it ends, asks for an effect or has used its slice. The control is a
 * node, the environment is an array of slots and the continuation is a chain of frames, so Java's
 * stack holds nothing between two steps. Used by one thread.
 */
public final class Machine {

  /** Roughly the bytes of a frame, with its share of the header of its slots. */
  static final int FRAME = 40;

  /** Why the machine has stopped. */
  public enum Stop {
    FINISHED,
    ASKING,
    PAUSED
  }

  final Fuel fuel;
  final @Nullable Object[] globals;
  private final Code code;
  private @Nullable Node control;
  private @Nullable Object[] slots;
  private @Nullable Frame frames;
  private @Nullable Request request;
  private @Nullable Object result;

  public Machine(Continuation from, Fuel fuel) {
    this.fuel = fuel;
    this.code = from.code();
    this.globals =
        code.globals().stream()
            .map(name -> from.globals().getOrDefault(name, Global.UNDEFINED))
            .toArray();
    this.request = from.request();
    this.slots = from.top().slots;
    this.control = request == null ? from.top().node : null;
    this.frames = request == null ? from.top().next : from.top();
  }

  /**
   * Takes at least one step, unless it is still asking, and pauses once it has spent the slice.
   *
   * @throws ProgramException for an error that the program does not catch, or the end of its fuel
   */
  public Stop run(long slice) {
    fuel.pauseAfter(slice);
    try {
      while (control != null) {
        steps(control);
        if (control != null && fuel.attend(() -> continuation().weight(Fuel.MOST_HELD))) {
          return Stop.PAUSED;
        }
      }
      if (request == null) {
        return Stop.FINISHED;
      }
      fuel.attend(() -> continuation().weight(Fuel.MOST_HELD));
      return Stop.ASKING;
    } catch (Fuel.Exhausted e) {
      throw failure(String.valueOf(e.getMessage()));
    }
  }

  private void steps(Node first) {
    Node node = first;
    try {
      do {
        fuel.spend(node.cost);
        node = node.step(this, slots);
      } while (node != null && !fuel.needsAttention());
    } catch (Thrown thrown) {
      node = unwind(thrown.at(requireNonNull(node)));
    } finally {
      control = node;
    }
  }

  public Code code() {
    return code;
  }

  public boolean isAsking() {
    return request != null;
  }

  /** The effect that it has stopped at. */
  public Request request() {
    return requireNonNull(request);
  }

  /** The effect has this value. */
  public void answer(@Nullable Object value) {
    request = null;
    control = give(value);
  }

  /** The effect has failed, in a way that the program may catch. */
  public void refuse(String reason) {
    Thrown thrown = Thrown.error(requireNonNull(frames).node, request().effect() + ": " + reason);
    request = null;
    control = unwind(thrown);
  }

  /** The value of a program that has finished. */
  public @Nullable Object result() {
    return result;
  }

  /** What is left to do, while it is asking or paused. */
  public Continuation continuation() {
    Map<String, @Nullable Object> defined = new LinkedHashMap<>();
    for (int i = 0; i < globals.length; i++) {
      if (globals[i] != Global.UNDEFINED) {
        defined.put(code.globals().get(i), globals[i]);
      }
    }
    Frame top = control == null ? requireNonNull(frames) : new Frame(control, slots, frames);
    return new Continuation(code, top, request, defined);
  }

  /** The end of the program, for a reason that it cannot catch, at the place where it stands. */
  public ProgramException failure(String reason) {
    Place place =
        (control == null && frames == null ? Continuation.of(code) : continuation()).place();
    return new ProgramException(place.line(), place.column(), reason);
  }

  void push(Node node) {
    fuel.make(FRAME);
    frames = new Frame(node, slots, frames);
  }

  void enter(@Nullable Object[] fresh) {
    fuel.make((long) Fuel.ITEM * fresh.length);
    slots = fresh;
  }

  @Nullable Node ask(Node site, Request asked) {
    push(site);
    request = asked;
    return null;
  }

  /** Hands a value to the frames, and returns where to go on; null if that was the last of them. */
  @Nullable Node give(@Nullable Object value) {
    for (Frame frame = frames; frame != null; frame = frame.next) {
      Node next = frame.node.resume(value, frame.slots);
      if (next != null) {
        frames = frame.next;
        slots = frame.slots;
        return next;
      }
    }
    frames = null;
    result = value;
    return null;
  }

  private Node unwind(Thrown thrown) {
    Frame origin = new Frame(requireNonNull(thrown.site()), slots, frames);
    Place place = new Continuation(code, origin, null, Map.of()).place();
    for (Frame frame = frames; frame != null; frame = frame.next) {
      if (frame.node instanceof Try handler) {
        frames = frame.next;
        slots = frame.slots;
        fuel.makeItems(16);
        fuel.spend(100); // Java's exceptions are slow.
        return handler.handle(thrown.caughtAt(place), slots);
      }
    }
    throw thrown.uncaughtAt(place);
  }
}
