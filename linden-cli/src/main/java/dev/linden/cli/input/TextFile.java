package dev.linden.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A whole file of text, or standard input for {@code -}. */
public record TextFile(String name, String text) {

  /** It is UTF-8, unless a byte order mark says that it is UTF-16. */
  public static TextFile read(String file, InputStream standardInput) throws IOException {
    String name = file.equals("-") ? "standard input" : file;
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(file.equals("-") ? standardInput : new FileInputStream(file))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
      return new TextFile(name, decode(in.readAllBytes(), charset));
    } catch (FileNotFoundException e) {
      throw new IOException("cannot read " + e.getMessage(), e);
    } catch (IOException e) {
      throw new IOException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  private static String decode(byte[] bytes, Charset charset) throws IOException {
    ByteBuffer rest = ByteBuffer.wrap(bytes);
    try {
      return charset.newDecoder().decode(rest).toString();
    } catch (CharacterCodingException e) {
      long line = (new String(bytes, 0, rest.position(), charset) + ".").lines().count();
      throw new IOException("line " + line + " is not " + charset + ": save it as UTF-8", e);
    }
  }
}
