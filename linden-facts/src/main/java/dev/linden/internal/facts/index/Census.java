package dev.linden.internal.facts.index;

/** Roughly how many datoms an attribute has, and how many different entities and values. */
record Census(long datoms, long entities, long values) {

  static final Census NONE = new Census(0, 0, 0);

  static Census of(int attribute, Tree byEntity, Tree byValue) {
    Key entities = new Key(Sort.AEV, attribute);
    return new Census(
        byEntity.count(entities, entities),
        byEntity.distinct(entities),
        byValue.distinct(new Key(Sort.AVE, attribute)));
  }

  Census plus(Census other) {
    return new Census(
        datoms + other.datoms,
        union(entities, other.entities, other),
        union(values, other.values, other));
  }

  /** The more often a value repeats here, the likelier it is that the other's are repeats too. */
  private long union(long mine, long theirs, Census other) {
    double fresh = (double) (mine + theirs) / Math.max(1, datoms + other.datoms);
    return Math.max(mine, theirs) + (long) (fresh * Math.min(mine, theirs));
  }
}
