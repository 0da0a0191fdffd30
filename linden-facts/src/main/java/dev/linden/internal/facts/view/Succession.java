package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Merged streams one after the other: by entity, or by the value of a ref, which is an entity too.
 * Each is opened when it is reached.
 */
final class Succession extends ForwardingCursor {

  private final List<Member> members;
  private final Symbol attribute;
  private final boolean byValue;
  private final @Nullable Cursor[] cursors;
  private int at = -1;

  Succession(List<Member> members, Symbol attribute, boolean byValue) {
    this.members = members;
    this.attribute = attribute;
    this.byValue = byValue;
    this.cursors = new Cursor[members.size()];
  }

  @Override
  protected Cursor inner() {
    Cursor cursor = cursors[at];
    if (cursor == null) {
      Member member = members.get(at);
      Attribute own = member.own(attribute);
      cursor =
          member.shifted(byValue ? member.source().byValue(own) : member.source().byEntity(own));
      cursors[at] = cursor;
    }
    return cursor;
  }

  @Override
  public boolean next() {
    return at < cursors.length && ((at >= 0 && inner().next()) || nextMember());
  }

  private boolean nextMember() {
    return seekFrom(at + 1, () -> byValue ? inner().seekValue(0L) : inner().seekEntity(0));
  }

  @Override
  public boolean seekEntity(long entity) {
    return seekFrom(memberOf(entity), () -> inner().seekEntity(entity));
  }

  @Override
  public boolean seek(long entity, Object value) {
    return seekEntity(entity)
        && (entity() != entity || inner().seek(entity, value) || nextMember());
  }

  @Override
  public boolean seekValue(Object value) {
    return seekFrom(
        value instanceof Long entity ? memberOf(entity) : 0,
        () -> {
          Member member = members.get(at);
          return inner()
              .seekValue(Objects.requireNonNull(member.local(member.own(attribute), value)));
        });
  }

  /** The first that can have this entity or a later one. */
  private int memberOf(long entity) {
    int low = 0;
    for (int high = cursors.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (members.get(middle).place() < Member.placeOf(entity)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean seekFrom(int first, BooleanSupplier seek) {
    at = first;
    while (at < cursors.length && !seek.getAsBoolean()) {
      at++;
    }
    return at < cursors.length;
  }
}
