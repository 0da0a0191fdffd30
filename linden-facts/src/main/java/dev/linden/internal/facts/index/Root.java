package dev.linden.internal.facts.index;

import java.util.List;

/**
 * All that leads to a stream's datoms.
 *
 * @param t the last transaction
 * @param censuses of what is live and published, for each attribute by number: so that planning
 *     fetches nothing
 * @param indexes one for each {@link Sort}
 */
record Root(long t, Dictionary dictionary, List<Census> censuses, List<Index> indexes) {

  @SuppressWarnings("EnumOrdinal")
  Index index(Sort sort) {
    return indexes.get(sort.ordinal());
  }
}
