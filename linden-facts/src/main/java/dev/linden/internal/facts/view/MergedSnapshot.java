package dev.linden.internal.facts.view;

import dev.linden.internal.facts.source.Source;
import java.time.Instant;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Several streams as one. They have no {@code t} in common, so time is told by the clock. */
public final class MergedSnapshot implements Snapshot {

  private final Object origin;
  private final SortedMap<Integer, Snapshot> members;
  private final Source source;

  /** Each member has a place, which it keeps for as long as the origin lasts. */
  public MergedSnapshot(Object origin, SortedMap<Integer, Snapshot> members) {
    this.origin = origin;
    this.members = members;
    SortedMap<Integer, Source> sources = new TreeMap<>();
    members.forEach((place, member) -> sources.put(place, member.source()));
    this.source = new MergedSource(origin, sources);
  }

  @Override
  public Source source() {
    return source;
  }

  /** How many transactions they have in all. */
  @Override
  public long t() {
    return members.values().stream().mapToLong(Snapshot::t).sum();
  }

  @Override
  public Snapshot asOf(long t) {
    throw noCommonNumbers();
  }

  @Override
  public Snapshot since(long t) {
    throw noCommonNumbers();
  }

  private static IllegalArgumentException noCommonNumbers() {
    return new IllegalArgumentException(
        "merged streams each number their own transactions: give an instant instead");
  }

  @Override
  public Snapshot asOf(Instant instant) {
    return each(member -> member.asOf(instant));
  }

  @Override
  public Snapshot since(Instant instant) {
    return each(member -> member.since(instant));
  }

  @Override
  public Snapshot history() {
    return each(Snapshot::history);
  }

  private Snapshot each(UnaryOperator<Snapshot> change) {
    SortedMap<Integer, Snapshot> changed = new TreeMap<>(members);
    changed.replaceAll((place, member) -> change.apply(member));
    return new MergedSnapshot(origin, changed);
  }
}
