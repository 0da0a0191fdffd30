package dev.linden.internal.rinda.marshal;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Ruby's strings, which are bytes with an encoding. */
public final class Strings {

  public static final String UTF_8 = "UTF-8";
  public static final String ASCII = "US-ASCII";
  public static final String BINARY = "ASCII-8BIT";

  /** The encodings in which bytes below 128 are not ASCII. */
  private static final Pattern UNLIKE_ASCII =
      Pattern.compile("UTF-(7|16|32).*|ISO-2022.*|CP5022.|IBM037");

  private Strings() {}

  /** Of a string, a symbol or a regexp. */
  public static String encoding(RubyObject string) {
    if (string.get("E") instanceof Boolean unicode) {
      return unicode ? UTF_8 : ASCII;
    }
    return string.get("encoding") instanceof RubyObject name ? name.toString() : BINARY;
  }

  /** The text of a string that Ruby holds equal to a UTF-8 one; otherwise null. */
  public static @Nullable String text(@Nullable Object value) {
    return value instanceof RubyObject string && string.form == RubyObject.Form.STRING
        ? content(string)
        : null;
  }

  /** The same for the bytes of any object. */
  public static @Nullable String content(RubyObject object) {
    String encoding = encoding(object);
    if (isAscii(object.bytes)) {
      return encoding.equals(UTF_8)
              || encoding.equals(ASCII)
              || encoding.equals(BINARY)
              || !UNLIKE_ASCII.matcher(encoding).matches()
          ? new String(object.bytes, StandardCharsets.US_ASCII)
          : null;
    }
    return encoding.equals(UTF_8) ? decoded(object) : null;
  }

  /** Its text, whatever its encoding; null if Java lacks that, or the bytes are not valid in it. */
  public static @Nullable String decoded(RubyObject object) {
    try {
      return Charset.forName(encoding(object))
          .newDecoder()
          .decode(ByteBuffer.wrap(object.bytes))
          .toString();
    } catch (CharacterCodingException | IllegalArgumentException e) {
      return null;
    }
  }

  public static boolean isAscii(byte[] bytes) {
    for (byte each : bytes) {
      if (each < 0) {
        return false;
      }
    }
    return true;
  }
}
