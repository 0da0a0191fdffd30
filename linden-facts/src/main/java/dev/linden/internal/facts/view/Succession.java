package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.internal.facts.source.Cursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merged streams by entity: one after the other. Each is opened when it is reached. */
final class Succession extends ForwardingCursor {

  private final List<Member> members;
  private final Symbol attribute;
  private final @Nullable Cursor[] cursors;
  private int at = -1;

  Succession(List<Member> members, Symbol attribute) {
    this.members = members;
    this.attribute = attribute;
    this.cursors = new Cursor[members.size()];
  }

  @Override
  protected Cursor inner() {
    Cursor cursor = cursors[at];
    if (cursor == null) {
      Member member = members.get(at);
      cursor = member.shifted(member.source().byEntity(member.own(attribute)));
      cursors[at] = cursor;
    }
    return cursor;
  }

  @Override
  public boolean next() {
    return at < cursors.length && ((at >= 0 && inner().next()) || seekFrom(at + 1, 0));
  }

  @Override
  public boolean seekEntity(long entity) {
    int low = 0;
    for (int high = cursors.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (members.get(middle).place() < Member.placeOf(entity)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return seekFrom(low, entity);
  }

  @Override
  public boolean seek(long entity, Object value) {
    return seekEntity(entity)
        && (entity() != entity || inner().seek(entity, value) || seekFrom(at + 1, 0));
  }

  private boolean seekFrom(int first, long entity) {
    at = first;
    while (at < cursors.length && !inner().seekEntity(entity)) {
      at++;
    }
    return at < cursors.length;
  }

  @Override
  public boolean seekValue(Object value) {
    throw new UnsupportedOperationException("this cursor goes by entity");
  }
}
