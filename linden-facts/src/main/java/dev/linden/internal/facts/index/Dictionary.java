package dev.linden.internal.facts.index;

import dev.linden.Symbol;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Numbers for attributes, in the order of their first use. Immutable. */
final class Dictionary {

  static final int UNKNOWN = -1;

  private final List<Symbol> names;
  private final Object2IntOpenHashMap<String> numbers;

  Dictionary(List<Symbol> names) {
    this.names = List.copyOf(names);
    this.numbers = new Object2IntOpenHashMap<>(names.size());
    numbers.defaultReturnValue(UNKNOWN);
    for (int number = 0; number < names.size(); number++) {
      numbers.put(names.get(number).name(), number);
    }
  }

  Dictionary with(Collection<Symbol> unknown) {
    List<Symbol> more = new ArrayList<>(names);
    more.addAll(unknown);
    return new Dictionary(more);
  }

  int size() {
    return names.size();
  }

  int number(Symbol name) {
    return numbers.getInt(name.name());
  }

  Symbol name(int number) {
    return names.get(number);
  }
}
