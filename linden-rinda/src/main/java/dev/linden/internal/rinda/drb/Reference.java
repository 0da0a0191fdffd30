package dev.linden.internal.rinda.drb;

import dev.linden.Symbol;
import dev.linden.internal.rinda.marshal.MarshalReader;
import dev.linden.internal.rinda.marshal.MarshalWriter;
import dev.linden.internal.rinda.marshal.RubyObject;
import dev.linden.internal.rinda.marshal.Strings;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object in some process, which takes calls at a URI.
 *
 * @param id any Ruby value, which only that process understands; null for its front object
 */
public record Reference(@Nullable String uri, @Nullable Object id) {

  public static final String CLASS = "DRb::DRbObject";

  private static final int MAX_BYTES = 4096;
  private static final Symbol URI = new Symbol("@uri");
  private static final Symbol ID = new Symbol("@ref");

  /** Null unless the value is a reference. */
  public static @Nullable Reference of(@Nullable Object value) {
    if (!(value instanceof RubyObject object && object.is(RubyObject.Form.DUMPED, CLASS))) {
      return null;
    } else if (object.bytes().length <= MAX_BYTES
        && MarshalReader.read(object.bytes()) instanceof RubyObject pair
        && pair.items().size() == 2) {
      return new Reference(Strings.text(pair.items().get(0)), pair.items().get(1));
    }
    throw new IllegalArgumentException(
        "a DRb reference is a URI and an id, of at most " + MAX_BYTES + " bytes");
  }

  /**
   * As the instance that {@link #toRuby} loads as. Ruby is then spared a second Marshal stream, and
   * the look at whether the object is its own, for which it raises and rescues an exception.
   */
  RubyObject toInstance() {
    return RubyObject.object(CLASS, Arrays.asList(URI, uri, ID, id));
  }

  public RubyObject toRuby() {
    return RubyObject.dumped(CLASS, MarshalWriter.write(Arrays.asList(uri, id)), List.of());
  }
}
