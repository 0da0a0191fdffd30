package dev.linden.internal.facts.space;

import dev.linden.Entry;
import dev.linden.Step;
import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How tuples and steps read as facts, in a space and in its archive alike. A ref is given as the
 * {@link java.util.UUID} of its tuple. What is null has no fact.
 */
final class Vocabulary {

  private static final String TAG = "tag/";
  private static final String FIELD = "field/";
  static final Symbol ID = new Symbol("tuple/id");
  static final Symbol STATE = new Symbol("tuple/state");
  static final Symbol CAUSE = new Symbol("tuple/cause");
  static final Symbol PUT_AT = new Symbol("tuple/putAt");
  static final Symbol SIZE = new Symbol("tuple/size");
  static final Symbol TUPLE = new Symbol("step/tuple");

  /** When the next step was taken, which a step does not know of itself. */
  static final Symbol UNTIL = new Symbol("step/until");

  private static final Map<Symbol, Function<Entry, @Nullable Object>> OF_TUPLE =
      new LinkedHashMap<>();
  private static final Map<Symbol, Function<Step, @Nullable Object>> OF_STEP =
      new LinkedHashMap<>();

  static {
    OF_TUPLE.put(ID, entry -> entry.id().toString());
    OF_TUPLE.put(STATE, entry -> entry.state().toString());
    OF_TUPLE.put(CAUSE, Entry::cause);
    OF_TUPLE.put(PUT_AT, Entry::putAt);
    OF_TUPLE.put(SIZE, e -> e.tuple().isPositional() ? Long.valueOf(e.fields().size()) : null);
    OF_TUPLE.put(new Symbol("tuple/putBy"), Entry::putBy);
    OF_TUPLE.put(new Symbol("tuple/attempt"), entry -> (long) entry.attempt());
    OF_TUPLE.put(new Symbol("tuple/changedAt"), Entry::changedAt);
    OF_TUPLE.put(new Symbol("tuple/by"), Entry::by);
    OF_TUPLE.put(new Symbol("tuple/leaseUntil"), Entry::leaseUntil);
    OF_TUPLE.put(new Symbol("tuple/readyAt"), Entry::readyAt);
    OF_TUPLE.put(new Symbol("tuple/error"), Entry::error);
    OF_TUPLE.put(new Symbol("tuple/priority"), e -> (long) e.tuple().policy().priority());
    OF_TUPLE.put(new Symbol("tuple/key"), entry -> entry.tuple().policy().key());
    OF_TUPLE.put(new Symbol("tuple/data"), Vocabulary::data);
    OF_STEP.put(TUPLE, Step::id);
    OF_STEP.put(new Symbol("step/number"), step -> (long) step.number());
    OF_STEP.put(new Symbol("step/event"), step -> step.event().toString());
    OF_STEP.put(new Symbol("step/at"), Step::at);
    OF_STEP.put(new Symbol("step/by"), Step::by);
    OF_STEP.put(new Symbol("step/attempt"), step -> (long) step.attempt());
    OF_STEP.put(new Symbol("step/error"), Step::error);
  }

  private Vocabulary() {}

  static boolean isOfTuple(Symbol name) {
    return OF_TUPLE.containsKey(name) || tag(name) != null || field(name) >= 0;
  }

  static boolean isOfStep(Symbol name) {
    return OF_STEP.containsKey(name) || name.equals(UNTIL);
  }

  /**
   * An underscore would make it a reverse attribute, so a dot goes before that, and before a dot.
   */
  private static Symbol ofTag(String tag) {
    return new Symbol(TAG + (tag.startsWith("_") || tag.startsWith(".") ? "." : "") + tag);
  }

  /** The tag that an attribute stands for, if it does. */
  static @Nullable String tag(Symbol name) {
    String text = name.name();
    if (!text.startsWith(TAG)) {
      return null;
    }
    String tag = text.substring(TAG.length());
    if (tag.startsWith("._") || tag.startsWith("..")) {
      return tag.substring(1);
    }
    return tag.startsWith("_") || tag.startsWith(".") ? null : tag;
  }

  /** The place that {@code :field/0} and its like stand for; otherwise -1. */
  static int field(Symbol name) {
    String place = name.name().startsWith(FIELD) ? name.name().substring(FIELD.length()) : "";
    return place.length() == 1 || (place.length() == 2 && place.charAt(0) != '0')
        ? (place.chars().allMatch(c -> c >= '0' && c <= '9') ? Integer.parseInt(place) : -1)
        : -1;
  }

  static Attribute attribute(Symbol name) {
    return new Attribute(
        name, false, name.equals(CAUSE) || name.equals(TUPLE), name.equals(ID), false);
  }

  static @Nullable Object value(Entry entry, Symbol name) {
    Function<Entry, @Nullable Object> reader = OF_TUPLE.get(name);
    if (reader != null) {
      return reader.apply(entry);
    }
    String tag = tag(name);
    if (tag != null) {
      return entry.tag(tag);
    }
    int place = field(name);
    return place >= 0 && place < entry.fields().size() ? entry.fields().get(place) : null;
  }

  static @Nullable Object value(Step step, Symbol name) {
    return OF_STEP.getOrDefault(name, any -> null).apply(step);
  }

  static Map<Symbol, Object> facts(Entry entry) {
    List<Symbol> names = new ArrayList<>(OF_TUPLE.keySet());
    entry.tags().keySet().forEach(tag -> names.add(ofTag(tag)));
    for (int place = 0; place < entry.fields().size(); place++) {
      names.add(new Symbol(FIELD + place));
    }
    return read(names, name -> value(entry, name));
  }

  static Map<Symbol, Object> facts(Step step) {
    return read(OF_STEP.keySet(), name -> value(step, name));
  }

  /** Those of these attributes that have a value. */
  static Map<Symbol, Object> read(
      Collection<Symbol> names, Function<Symbol, @Nullable Object> values) {
    Map<Symbol, Object> facts = new LinkedHashMap<>();
    for (Symbol name : names) {
      Object value = values.apply(name);
      if (value != null) {
        facts.put(name, value);
      }
    }
    return facts;
  }

  /** Data has fewer limits than a value has, and past them it is its JSON. */
  private static @Nullable Object data(Entry entry) {
    try {
      return Values.of(entry.data());
    } catch (IllegalArgumentException e) {
      return entry.tuple().dataJson();
    }
  }
}
