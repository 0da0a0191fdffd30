package dev.linden.internal.rinda.marshal;

import io.netty.buffer.ByteBuf;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Marshal's three ways to write a number. */
public final class Numbers {

  private static final Pattern FLOAT =
      Pattern.compile("-?\\d{1,400}(\\.\\d{1,400})?([eE][-+]?\\d{1,4})?");

  private Numbers() {}

  /** Whether an integer is written in the short form. */
  static boolean isShort(long number) {
    return number >= -(1 << 30) && number < 1 << 30;
  }

  /** One to five bytes. Lengths and links are written so too. */
  public static long readShort(ByteBuffer in) {
    int first = in.get();
    if (first == 0 || Math.abs(first) > 4) {
      return first - 5L * Integer.signum(first);
    }
    int bits = Byte.SIZE * Math.abs(first);
    long number = first < 0 ? -1L << bits : 0;
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      number |= (in.get() & 0xFFL) << shift;
    }
    return number;
  }

  public static void writeShort(int number, ByteBuf out) {
    if (number > -124 && number < 123) {
      out.writeByte(number + 5 * Integer.signum(number));
      return;
    }
    int length = 4 - Integer.numberOfLeadingZeros(number < 0 ? ~number : number) / Byte.SIZE;
    out.writeByte(number < 0 ? -length : length);
    for (int i = 0; i < length; i++) {
      out.writeByte(number >> (Byte.SIZE * i));
    }
  }

  /** A {@link Long} if it fits one. */
  public static Number readBig(int sign, byte[] littleEndian) {
    if (sign != '+' && sign != '-') {
      throw new MalformedException("an integer in a Marshal stream has no sign");
    }
    BigInteger number = new BigInteger(sign == '+' ? 1 : -1, reversed(littleEndian));
    return number.bitLength() < Long.SIZE ? Long.valueOf(number.longValue()) : number;
  }

  /** Little-endian, in whole 16-bit words. */
  public static byte[] magnitude(BigInteger number) {
    BigInteger positive = number.abs();
    return Arrays.copyOf(reversed(positive.toByteArray()), (positive.bitLength() + 15) / 16 * 2);
  }

  private static byte[] reversed(byte[] bytes) {
    byte[] reversed = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      reversed[i] = bytes[bytes.length - 1 - i];
    }
    return reversed;
  }

  static Double readFloat(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.US_ASCII);
    return switch (text) {
      case "inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      case "nan" -> Double.NaN;
      default -> {
        if (!FLOAT.matcher(text).matches()) {
          throw new MalformedException("a float in a Marshal stream is not a number");
        }
        yield Double.parseDouble(text);
      }
    };
  }

  static byte[] spell(double number) {
    return Double.toString(number)
        .replace("Infinity", "inf")
        .replace("NaN", "nan")
        .getBytes(StandardCharsets.US_ASCII);
  }
}
