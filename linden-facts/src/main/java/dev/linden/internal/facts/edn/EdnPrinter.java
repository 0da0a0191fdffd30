package dev.linden.internal.facts.edn;

import dev.linden.Bytes;
import dev.linden.Symbol;
import dev.linden.internal.value.Text;
import dev.linden.internal.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints values so that {@link EdnReader} reads equal ones. */
public final class EdnPrinter {

  private final StringBuilder out = new StringBuilder();

  private EdnPrinter() {}

  public static String print(@Nullable Object value) {
    EdnPrinter printer = new EdnPrinter();
    printer.any(value);
    return printer.out.toString();
  }

  /** Short enough to quote in a message. */
  public static String brief(@Nullable Object value) {
    return Text.brief(print(value));
  }

  private void any(@Nullable Object value) {
    if (value instanceof Name) {
      out.append(value);
    } else if (value instanceof Tagged tagged) {
      tagged(tagged.tag(), tagged.value());
    } else if (value instanceof Map<?, ?> map) {
      enclosed("{", map.entrySet(), ", ", "}");
    } else if (value instanceof Map.Entry<?, ?> entry) {
      any(entry.getKey());
      out.append(' ');
      any(entry.getValue());
    } else if (value instanceof Set<?> set) {
      enclosed("#{", set, " ", "}");
    } else if (value instanceof Parens list) {
      enclosed("(", list, " ", ")");
    } else if (value instanceof Collection<?> items) {
      enclosed("[", items, " ", "]");
    } else {
      scalar(Values.of(value));
    }
  }

  private void scalar(@Nullable Object value) {
    if (value instanceof String text) {
      string(text);
    } else if (value instanceof Symbol keyword) {
      keyword(keyword.name());
    } else if (value instanceof Instant) {
      tagged("inst", value.toString());
    } else if (value instanceof Bytes) {
      tagged("bytes", value.toString());
    } else if (value instanceof BigDecimal decimal) {
      out.append(decimal.toPlainString());
    } else {
      out.append(value == null ? "nil" : value).append(value instanceof BigInteger ? "N" : "");
    }
  }

  /** A name that would not read back as one word goes in a string, and so stays text. */
  private void keyword(String name) {
    if (name.isEmpty()
        || name.startsWith(":")
        || !name.codePoints().allMatch(c -> Scanner.isInWord(c) && isPrintable(c))) {
      tagged("keyword", name);
    } else {
      out.append(':').append(name);
    }
  }

  private void tagged(String tag, @Nullable Object value) {
    out.append('#').append(tag).append(' ');
    any(value);
  }

  private void enclosed(String opener, Collection<?> items, String between, String closer) {
    out.append(opener);
    String before = "";
    for (Object item : items) {
      out.append(before);
      any(item);
      before = between;
    }
    out.append(closer);
  }

  private void string(String text) {
    out.append('"');
    text.codePoints().forEach(this::character);
    out.append('"');
  }

  private void character(int c) {
    int escape = "\t\n\r\\\"".indexOf(c);
    if (escape >= 0) {
      out.append('\\').append("tnr\\\"".charAt(escape));
    } else if (isPrintable(c)) {
      out.appendCodePoint(c);
    } else {
      out.append('\\').append('u').append(HexFormat.of().toHexDigits((char) c));
    }
  }

  private static boolean isPrintable(int c) {
    return !Character.isISOControl(c) && !Text.isLoneSurrogate(c);
  }
}
