package dev.linden.internal.rinda.value;

import dev.linden.Entry;
import dev.linden.Tuple;
import dev.linden.internal.rinda.marshal.RubyObject;
import dev.linden.internal.rinda.marshal.RubyObject.Form;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An array is a positional tuple, and a hash a named one. Thread-safe. */
public final class Tuples {

  /** A Rinda client acts under this name, with its address after it. */
  public static final String CLIENT = "rinda:";

  private final Notes notes;

  public Tuples(byte[] secret) {
    this.notes = new Notes(secret);
  }

  public Tuple of(RubyObject fields) {
    Inbound inbound = new Inbound();
    Tuple tuple =
        fields.isHash()
            ? Tuple.of(inbound.map(fields.items(), 1))
            : Tuple.positional(inbound.list(fields.items(), 1).toArray());
    return notes.addTo(tuple, inbound.notes());
  }

  /** The length of some fields as Marshal, which is refused if it is over a tuple's limit. */
  public static int sizeOf(List<@Nullable Object> fields) {
    return Notes.marshal(fields).length;
  }

  public RubyObject toRuby(Entry entry) {
    return toRuby(entry.tuple(), entry::putBy);
  }

  /** A copy that someone else has put, however faithful, is only its tags. */
  public RubyObject toRuby(Tuple tuple, Supplier<String> putBy) {
    boolean isRubys = Notes.mayBeIn(tuple) && putBy.get().startsWith(CLIENT);
    Outbound outbound = new Outbound(isRubys ? notes.in(tuple) : Map.of());
    return tuple.isPositional()
        ? RubyObject.of(Form.ARRAY, outbound.list(tuple.fields()))
        : RubyObject.of(Form.HASH, outbound.pairs(tuple.tags()));
  }
}
