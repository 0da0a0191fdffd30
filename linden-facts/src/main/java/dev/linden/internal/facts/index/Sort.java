package dev.linden.internal.facts.index;

/**
 * An order of datoms: by entity, attribute and value in the order of its name, and then by time.
 */
enum Sort {
  EAV,
  AEV,
  AVE;

  /** By the first two parts, which are what a cursor seeks. */
  int comparePrefix(Rows a, int i, Rows b, int j) {
    int attribute = Integer.compare(a.attributes[i], b.attributes[j]);
    if (this == AVE) {
      return attribute != 0 ? attribute : Spilled.compare(a.values[i], b.values[j]);
    }
    int entity = Long.compare(a.entities[i], b.entities[j]);
    return this == AEV ? either(attribute, entity) : either(entity, attribute);
  }

  /** Equal for the assertions and retractions of one fact. */
  int compareFact(Rows a, int i, Rows b, int j) {
    int prefix = comparePrefix(a, i, b, j);
    if (prefix != 0) {
      return prefix;
    }
    return this == AVE
        ? Long.compare(a.entities[i], b.entities[j])
        : Spilled.compare(a.values[i], b.values[j]);
  }

  int compare(Rows a, int i, Rows b, int j) {
    return either(compareFact(a, i, b, j), Long.compare(a.stamps[i], b.stamps[j]));
  }

  private static int either(int first, int second) {
    return first != 0 ? first : second;
  }

  /** The first row of a range that is not before another row, or else the range's end. */
  int find(Rows rows, int from, int to, Rows other, int row) {
    return Search.near(from, from, to, i -> compare(rows, i, other, row) < 0);
  }
}
