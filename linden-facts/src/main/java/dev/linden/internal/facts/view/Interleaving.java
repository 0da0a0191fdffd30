package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.value.Order;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Merged streams by value. A seek forward moves only the streams that lag. */
final class Interleaving extends ForwardingCursor {

  private final class Strand {
    final Member member;
    final Attribute own;
    final Cursor cursor;
    Object value = "";

    Strand(Member member, Symbol attribute) {
      this.member = member;
      this.own = member.own(attribute);
      this.cursor = member.shifted(member.source().byValue(own));
    }

    void seek(Object sought) {
      rejoin(cursor.seekValue(Objects.requireNonNull(member.local(own, sought))));
    }

    void rejoin(boolean hasDatom) {
      if (hasDatom) {
        value = cursor.value();
        ahead.add(this);
      }
    }
  }

  private final Queue<Strand> ahead =
      new PriorityQueue<>(
          Comparator.<Strand, Object>comparing(strand -> strand.value, Order::compare)
              .thenComparingInt(strand -> strand.member.place()));

  private final List<Strand> strands;
  private boolean begun;

  /** No datom that was passed has a greater value; null if none was. */
  private @Nullable Object passed;

  Interleaving(List<Member> members, Symbol attribute) {
    strands = members.stream().map(member -> new Strand(member, attribute)).toList();
  }

  @Override
  protected Cursor inner() {
    return ahead.element().cursor;
  }

  @Override
  public boolean next() {
    if (!begun) {
      begun = true;
      strands.forEach(strand -> strand.rejoin(strand.cursor.next()));
    } else if (!ahead.isEmpty()) {
      Strand first = ahead.remove();
      passed = first.value;
      first.rejoin(first.cursor.next());
    }
    return !ahead.isEmpty();
  }

  @Override
  public boolean seekValue(Object value) {
    if (passed == null || Order.compare(value, passed) <= 0) {
      ahead.clear();
      strands.forEach(strand -> strand.seek(value));
    } else {
      while (!ahead.isEmpty() && Order.compare(ahead.element().value, value) < 0) {
        ahead.remove().seek(value);
      }
    }
    begun = true;
    passed = value;
    return !ahead.isEmpty();
  }

  @Override
  public boolean seekEntity(long entity) {
    throw new UnsupportedOperationException("this cursor goes by value");
  }
}
