package dev.linden.internal.programs.syntax;

import static java.util.Objects.requireNonNull;

import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.programs.machine.Code;
import dev.linden.internal.programs.machine.Expression;
import dev.linden.internal.programs.machine.Lambda;
import dev.linden.internal.programs.machine.Place;
import dev.linden.internal.programs.machine.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function that is being compiled, or all those of one {@code letfn}, which capture alike. */
final class Enclosure {

  final Code code;
  private final @Nullable Context outer;
  private final Map<String, Lambda> siblings = new HashMap<>();
  private final List<String> capturedNames = new ArrayList<>();
  private final List<Expression> captures = new ArrayList<>();
  private int slots;

  Enclosure(Code code, @Nullable Context outer) {
    this.code = code;
    this.outer = outer;
  }

  /** A function of the group. One without a name cannot be referred to. */
  Lambda declare(String name) {
    Lambda lambda = new Lambda(code, name.isEmpty() ? "fn" : name, capturedNames);
    siblings.put(name, lambda);
    return lambda;
  }

  void uses(int count) {
    slots = Math.max(slots, count);
  }

  /** How many slots the body that has just been compiled needs. */
  int takeSlots() {
    int needed = slots;
    slots = 0;
    return needed;
  }

  Expression[] captures() {
    return captures.toArray(Expression[]::new);
  }

  boolean binds(String name) {
    return siblings.containsKey(name) || (outer != null && outer.binds(name));
  }

  Expression variable(Form name, Place place) {
    Lambda sibling = siblings.get(name.name());
    if (sibling != null) {
      return new Reference.Sibling(place, sibling);
    } else if (!capturedNames.contains(name.name())) {
      captures.add(requireNonNull(outer).variable(name));
      capturedNames.add(name.name());
    }
    return new Reference.Captured(place, capturedNames.indexOf(name.name()));
  }
}
