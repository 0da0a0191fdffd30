package dev.linden.internal.server.access;

import dev.linden.Receipt;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Binds receipts to one token, with no state: the holder gets the claim's secret under a mask that
 * follows from the space's key, the token and the tuple. Under any other token it unmasks to a
 * claim that never was. Thread-safe.
 */
final class Receipts {

  private static final String ALGORITHM = "HmacSHA256";

  private final SecretKeySpec key;

  Receipts(byte[] signingKey, String tokenId) {
    // The space keeps this apart from all that the key signs: a JWT has none.
    byte[] purpose = ("receipts " + tokenId).getBytes(StandardCharsets.UTF_8);
    this.key = new SecretKeySpec(mac(new SecretKeySpec(signingKey, ALGORITHM), purpose), ALGORITHM);
  }

  /** Turns the engine's receipt into the holder's, and the holder's into the engine's. */
  Receipt flip(Receipt receipt) {
    UUID id = receipt.tuple();
    byte[] tuple =
        ByteBuffer.allocate(2 * Long.BYTES)
            .putLong(id.getMostSignificantBits())
            .putLong(id.getLeastSignificantBits())
            .array();
    return new Receipt(id, receipt.token() ^ ByteBuffer.wrap(mac(key, tuple)).getLong());
  }

  private static byte[] mac(SecretKeySpec key, byte[] message) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return mac.doFinal(message);
    } catch (GeneralSecurityException e) {
      throw new AssertionError("every JVM has " + ALGORITHM, e);
    }
  }
}
