package dev.linden.internal.rinda.marshal;

import dev.linden.Symbol;
import dev.linden.internal.rinda.marshal.RubyObject.Form;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one Marshal stream, in time and memory that are linear in its length: a link gives the same
 * object again, and is not expanded. Throws {@link MalformedException}, or {@link
 * IllegalArgumentException} if the stream nests too deep.
 */
public final class MarshalReader {

  public static final int MAX_DEPTH = 256;

  /** Stands for a symbol while its encoding is read. */
  private static final Object UNFINISHED = new Object();

  private static final @Nullable Form[] FORMS = new Form[256];

  static {
    Stream.of(Form.values()).forEach(form -> FORMS[form.tag] = form);
  }

  private final ByteBuffer in;
  private final List<Object> objects = new ArrayList<>();
  private final List<Object> symbols = new ArrayList<>();
  private int depth;
  private int count;

  public MarshalReader(ByteBuffer in) {
    this.in = in;
  }

  public static @Nullable Object read(byte[] stream) {
    return new MarshalReader(ByteBuffer.wrap(stream)).read();
  }

  public @Nullable Object read() {
    try {
      require(in.get() == 4 && in.get() == 8, "it does not start as Marshal 4.8");
      Object value = value();
      require(!in.hasRemaining(), "more follows its value");
      return value;
    } catch (BufferUnderflowException e) {
      throw new MalformedException("a Marshal stream ends too early");
    }
  }

  /** How many values it has read. */
  public int count() {
    return count;
  }

  static IllegalArgumentException tooDeep(int limit) {
    return new IllegalArgumentException("nesting is over the limit of " + limit + " levels");
  }

  private @Nullable Object value() {
    if (++depth > MAX_DEPTH) {
      throw tooDeep(MAX_DEPTH);
    }
    count++;
    int tag = in.get();
    Object value =
        switch (tag) {
          case '0' -> null;
          case 'T' -> true;
          case 'F' -> false;
          case 'i' -> Long.valueOf(Numbers.readShort(in));
          case 'l' -> numbered(Numbers.readBig(in.get(), bytes(2)));
          case 'f' -> numbered(Numbers.readFloat(bytes(1)));
          case ';' -> link(symbols);
          case '@' -> link(objects);
          case 'I' -> object(in.get(), true);
          default -> object(tag, false);
        };
    depth--;
    return value;
  }

  private Object object(int firstTag, boolean hasVariables) {
    List<RubyObject.Wrapper> wrappers = List.of();
    int tag = firstTag;
    for (; tag == 'e' || tag == 'C'; tag = in.get()) {
      wrappers = wrappers.isEmpty() ? new ArrayList<>() : wrappers;
      wrappers.add(new RubyObject.Wrapper((char) tag, symbol()));
    }
    Form form = FORMS[tag & 0xFF];
    if (form == null || (form == Form.SYMBOL && !wrappers.isEmpty())) {
      throw new MalformedException("no Marshal value starts with the byte " + (tag & 0xFF));
    }
    RubyObject object = new RubyObject(form);
    object.wrappers = wrappers;
    if (form == Form.SYMBOL) {
      return newSymbol(object, hasVariables);
    } else if (form != Form.DUMPED) {
      objects.add(object);
    }
    fill(object);
    if (hasVariables) {
      object.variables = members();
    }
    return form == Form.DUMPED ? numbered(object) : object;
  }

  private void fill(RubyObject object) {
    switch (object.form) {
      case STRING, SYMBOL, CLASS, MODULE -> object.bytes = bytes(1);
      case REGEXP -> {
        object.bytes = bytes(1);
        object.options = in.get() & 0xFF;
      }
      case ARRAY -> object.items = values(length(1));
      case HASH -> object.items = values(length(2));
      case HASH_WITH_DEFAULT -> object.items = values(length(2) + 1);
      case OBJECT, STRUCT -> {
        object.className = symbol();
        object.items = members();
      }
      case DUMPED -> {
        object.className = symbol();
        object.bytes = bytes(1);
      }
      case MARSHALLED, DATA -> {
        object.className = symbol();
        object.items = values(1);
      }
    }
  }

  private Object newSymbol(RubyObject spelled, boolean hasVariables) {
    int number = symbols.size();
    symbols.add(UNFINISHED);
    fill(spelled);
    if (hasVariables) {
      spelled.variables = members();
    }
    String name = Strings.content(spelled);
    Object symbol = name == null ? spelled : new Symbol(name);
    symbols.set(number, symbol);
    return symbol;
  }

  private Object symbol() {
    Object symbol = value();
    if (symbol instanceof Symbol || (symbol instanceof RubyObject odd && odd.form == Form.SYMBOL)) {
      return symbol;
    }
    throw new MalformedException("a name in a Marshal stream is not a symbol");
  }

  // The lists grow as they are read, since nested ones could each claim all of the same bytes.
  private List<@Nullable Object> values(int length) {
    List<@Nullable Object> values = new ArrayList<>(Math.min(length, 16));
    while (values.size() < length) {
      values.add(value());
    }
    return values;
  }

  private List<@Nullable Object> members() {
    int length = length(2);
    List<@Nullable Object> members = new ArrayList<>(Math.min(length, 16));
    while (members.size() < length) {
      members.add(symbol());
      members.add(value());
    }
    return members;
  }

  private byte[] bytes(int unit) {
    byte[] bytes = new byte[length(unit)];
    in.get(bytes);
    return bytes;
  }

  private int length(int unit) {
    long length = Numbers.readShort(in) * unit;
    require(length >= 0 && length <= in.remaining(), "a length in it is more than it holds");
    return (int) length;
  }

  private Object numbered(Object object) {
    objects.add(object);
    return object;
  }

  private Object link(List<Object> earlier) {
    long number = Numbers.readShort(in);
    require(
        number >= 0 && number < earlier.size() && earlier.get((int) number) != UNFINISHED,
        "a link in it leads nowhere");
    return earlier.get((int) number);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new MalformedException("not a Marshal stream: " + otherwise);
    }
  }
}
