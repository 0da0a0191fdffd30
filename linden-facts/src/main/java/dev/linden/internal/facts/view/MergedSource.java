package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.facts.transact.Db;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The datoms of several streams. An attribute has many values if it has in any of them, and is a
 * ref if it is in all. None is unique, for two streams may say the same.
 */
final class MergedSource implements Source {

  /** An attribute, and the members that have it, in order. */
  private record Shared(@Nullable Attribute attribute, List<Member> members, boolean identifies) {}

  private final Object origin;
  private final SortedMap<Integer, Member> members = new TreeMap<>();
  private final Map<Symbol, Shared> shared = new ConcurrentHashMap<>();
  private volatile @Nullable List<Attribute> attributes;

  MergedSource(Object origin, SortedMap<Integer, Source> sources) {
    this.origin = origin;
    sources.forEach((place, source) -> members.put(place, new Member(place, source)));
  }

  @Override
  public Object origin() {
    return origin;
  }

  @Override
  public boolean isHistory() {
    return members.values().stream().limit(1).anyMatch(member -> member.source().isHistory());
  }

  @Override
  public Source names() {
    if (members.values().stream().allMatch(each -> each.source().names().equals(each.source()))) {
      return this;
    }
    SortedMap<Integer, Source> names = new TreeMap<>();
    members.forEach((place, member) -> names.put(place, member.source().names()));
    return new MergedSource(origin, names);
  }

  @Override
  public boolean identifies(Attribute attribute) {
    return shared(attribute.name()).identifies();
  }

  @Override
  public Source during(long t) {
    SortedMap<Integer, Source> one = new TreeMap<>();
    Member member = members.get(Member.placeOf(t));
    if (member != null) {
      one.put(member.place(), member.source().during(t - member.offset()));
    }
    return new MergedSource(origin, one);
  }

  private Shared shared(Symbol name) {
    return shared.computeIfAbsent(name, this::share);
  }

  private Shared share(Symbol name) {
    List<Member> having = new ArrayList<>();
    boolean many = false;
    boolean ref = true;
    boolean component = true;
    boolean identifies = false;
    for (Member member : members.values()) {
      Attribute own = member.source().attribute(name);
      if (own != null) {
        having.add(member);
        many |= own.many();
        ref &= own.ref();
        component &= own.component();
        identifies |= member.source().identifies(own);
      }
    }
    return new Shared(
        having.isEmpty() ? null : new Attribute(name, many, ref, false, component),
        having,
        identifies);
  }

  @Override
  public @Nullable Attribute attribute(Symbol name) {
    return shared(name).attribute();
  }

  @Override
  public Collection<Attribute> attributes() {
    List<Attribute> all = attributes;
    if (all == null) {
      all =
          members.values().stream()
              .flatMap(member -> member.source().attributes().stream())
              .map(Attribute::name)
              .distinct()
              .map(name -> Objects.requireNonNull(attribute(name)))
              .toList();
      attributes = all;
    }
    return all;
  }

  @Override
  public Cursor byEntity(Attribute attribute) {
    return new Succession(shared(attribute.name()).members(), attribute.name(), false);
  }

  @Override
  public Cursor byValue(Attribute attribute) {
    List<Member> having = shared(attribute.name()).members();
    return attribute.ref()
        ? new Succession(having, attribute.name(), true)
        : new Interleaving(having, attribute.name());
  }

  @Override
  public Cursor of(long entity) {
    Member member = members.get(Member.placeOf(entity));
    return member == null
        ? new Succession(List.of(), Db.IDENT, false)
        : member.shifted(member.source().of(entity - member.offset()));
  }

  @Override
  public long estimate(Attribute attribute, @Nullable Object low, @Nullable Object high) {
    return sum(
        attribute,
        (member, own) ->
            member.source().estimate(own, member.local(own, low), member.local(own, high)));
  }

  /** Whether streams share their values is not known, so this is between the two extremes. */
  @Override
  public long distinctValues(Attribute attribute) {
    long ifApart = sum(attribute, (member, own) -> member.source().distinctValues(own));
    int streams = shared(attribute.name()).members().size();
    return attribute.ref() || streams == 0
        ? ifApart
        : (long) Math.ceil(ifApart / Math.sqrt(streams));
  }

  @Override
  public long distinctEntities(Attribute attribute) {
    return sum(attribute, (member, own) -> member.source().distinctEntities(own));
  }

  private long sum(Attribute attribute, BiFunction<Member, Attribute, Long> count) {
    long sum = 0;
    for (Member member : shared(attribute.name()).members()) {
      sum += count.apply(member, member.own(attribute.name()));
    }
    return sum;
  }
}
