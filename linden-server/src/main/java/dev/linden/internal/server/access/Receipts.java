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

  /** Setting one up costs more than using it. */
  private final Mac mac;

  Receipts(byte[] signingKey, String tokenId) {
    // The space keeps this apart from all that the key signs: a JWT has none.
    byte[] purpose = ("receipts " + tokenId).getBytes(StandardCharsets.UTF_8);
    this.mac = mac(mac(signingKey).doFinal(purpose));
  }

  /** Turns the engine's receipt into the holder's, and the holder's into the engine's. */
  synchronized Receipt flip(Receipt receipt) {
    UUID id = receipt.tuple();
    byte[] tuple =
        ByteBuffer.allocate(2 * Long.BYTES)
            .putLong(id.getMostSignificantBits())
            .putLong(id.getLeastSignificantBits())
            .array();
    return new Receipt(id, receipt.token() ^ ByteBuffer.wrap(mac.doFinal(tuple)).getLong());
  }

  private static Mac mac(byte[] key) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key, ALGORITHM));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new AssertionError("every JVM has " + ALGORITHM, e);
    }
  }
}
