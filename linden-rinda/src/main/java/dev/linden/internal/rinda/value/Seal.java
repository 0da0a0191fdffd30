package dev.linden.internal.rinda.value;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Proves that bytes came from a Rinda server of this space. Thread-safe. */
public final class Seal {

  public static final int BYTES = 16;

  private static final String ALGORITHM = "HmacSHA256";

  private final Mac mac;

  /** Seals made for one purpose are good for no other. */
  public Seal(byte[] secret, String purpose) {
    try {
      mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret, ALGORITHM));
      mac.init(new SecretKeySpec(mac.doFinal(purpose.getBytes(StandardCharsets.UTF_8)), ALGORITHM));
    } catch (GeneralSecurityException e) {
      throw new AssertionError("every JVM has " + ALGORITHM, e);
    }
  }

  /** The content, with a seal after it that also covers the context. */
  public byte[] close(byte[] content, String context) {
    return ByteBuffer.allocate(content.length + BYTES)
        .put(content)
        .put(sign(content, context), 0, BYTES)
        .array();
  }

  /** The content; null unless {@link #close} made these bytes, in this context. */
  public byte @Nullable [] open(byte[] sealed, String context) {
    byte[] content = Arrays.copyOf(sealed, Math.max(0, sealed.length - BYTES));
    return MessageDigest.isEqual(sealed, close(content, context)) ? content : null;
  }

  private synchronized byte[] sign(byte[] content, String context) {
    mac.update(ByteBuffer.allocate(Integer.BYTES).putInt(content.length).array());
    mac.update(content);
    return mac.doFinal(context.getBytes(StandardCharsets.UTF_8));
  }
}
