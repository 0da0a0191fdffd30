package dev.linden.internal.programs.machine;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A node that waits for a value, with its function's slots; and under it, all else that waits. */
public final class Frame {

  final Node node;
  final @Nullable Object[] slots;
  final @Nullable Frame next;

  Frame(Node node, @Nullable Object[] slots, @Nullable Frame next) {
    this.node = node;
    this.slots = slots;
    this.next = next;
  }

  /**
   * A frame from its {@link #live} slots. Frames of one call shared their slots, but need not: an
   * inner form writes only to slots that are out of an outer one's scope.
   */
  public static Frame restore(Node node, List<?> live, @Nullable Frame next) {
    int size = ((Closure) requireNonNull(live.get(0))).lambda.mostSlots();
    return new Frame(node, Arrays.copyOf(live.toArray(), size), next);
  }

  /** The start of a call of a function of no arguments. */
  public static Frame entering(Closure closure) {
    return restore(requireNonNull(closure.lambda.accepting(0)).body(), List.of(closure), null);
  }

  public Node node() {
    return node;
  }

  public @Nullable Frame next() {
    return next;
  }

  /** The slots that are in scope. */
  public List<@Nullable Object> live() {
    return Arrays.asList(slots).subList(0, node.place().scope().size());
  }

  public String function() {
    return Closure.running(slots).name();
  }

  /** The variables that the program can name here, by name. */
  public Map<String, @Nullable Object> locals() {
    Map<String, @Nullable Object> locals = new TreeMap<>();
    Closure closure = Closure.running(slots);
    for (int i = 0; i < closure.captured.length; i++) {
      locals.put(closure.lambda.captures().get(i), closure.captured[i]);
    }
    Set<String> seen = new HashSet<>();
    for (Scope scope = node.place().scope(); scope != null; scope = scope.outer()) {
      if (seen.add(scope.name())) {
        locals.put(scope.name(), slots[scope.size() - 1]);
      }
    }
    locals.keySet().removeIf(name -> name.contains(Scope.HIDDEN) || name.equals("_"));
    return locals;
  }

  /** This frame or the nearest under it that is the program's own, not the library's. */
  public Frame inProgram() {
    Frame frame = this;
    while (frame.node.place().code().isLibrary() && frame.next != null) {
      frame = frame.next;
    }
    return frame;
  }
}
