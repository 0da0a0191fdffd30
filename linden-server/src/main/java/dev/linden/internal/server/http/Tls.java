package dev.linden.internal.server.http;

import dev.linden.internal.wire.Pem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** A server's certificate chain and its private key, as PEM files. */
public record Tls(Path chain, Path key) {
  private static final Pattern KEY = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]*)-----END");

  /** Reads the files. */
  SslContextFactory.Server load() {
    List<Certificate> certificates = Pem.certificates(chain);
    try {
      PublicKey owner = certificates.get(0).getPublicKey();
      PrivateKey secret =
          KeyFactory.getInstance(owner.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(der()));
      if (!arePaired(owner, secret)) {
        throw new GeneralSecurityException("another key");
      }
      KeyStore store = Pem.emptyStore();
      store.setKeyEntry("server", secret, new char[0], certificates.toArray(Certificate[]::new));
      SslContextFactory.Server factory = new SslContextFactory.Server();
      factory.setKeyStore(store);
      factory.setKeyStorePassword("");
      return factory;
    } catch (IOException e) {
      throw Pem.unreadable(key, e);
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException(
          key + " is not the key of the first certificate in " + chain, e);
    }
  }

  private byte[] der() throws IOException {
    Matcher pem = KEY.matcher(Files.readString(key, StandardCharsets.ISO_8859_1));
    if (!pem.find()) {
      throw new IllegalArgumentException(
          key
              + " holds no BEGIN PRIVATE KEY: convert it with openssl pkcs8 -topk8 -nocrypt -in "
              + key);
    }
    return Base64.getMimeDecoder().decode(pem.group(1));
  }

  private static boolean arePaired(PublicKey owner, PrivateKey secret)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (owner.getAlgorithm()) {
              case "EC" -> "SHA256withECDSA";
              case "EdDSA" -> "EdDSA";
              default -> "SHA256withRSA";
            });
    signature.initSign(secret);
    byte[] signed = signature.sign();
    signature.initVerify(owner);
    return signature.verify(signed);
  }
}
