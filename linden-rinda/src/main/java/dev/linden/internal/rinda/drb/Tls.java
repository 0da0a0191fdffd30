package dev.linden.internal.rinda.drb;

import io.netty.channel.Channel;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.nio.file.Path;
import javax.net.ssl.SSLException;

/** For {@code drbssl://}: both ends show a certificate, and the other's must be the authority's. */
public final class Tls {

  private final SslContext server;
  private final SslContext client;

  /** All are PEM files. */
  public Tls(Path chain, Path key, Path authority) {
    try {
      server =
          SslContextBuilder.forServer(chain.toFile(), key.toFile())
              .trustManager(authority.toFile())
              .clientAuth(ClientAuth.REQUIRE)
              .build();
      client =
          SslContextBuilder.forClient()
              .keyManager(chain.toFile(), key.toFile())
              .trustManager(authority.toFile())
              // A client's certificate names no host. The allow-list has checked the address.
              .endpointIdentificationAlgorithm(null)
              .build();
    } catch (SSLException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          e.getMessage() + ": give certificates in PEM, and an unencrypted key in PKCS #8 PEM", e);
    }
  }

  SslHandler accepting(Channel channel) {
    return server.newHandler(channel.alloc());
  }

  SslHandler dialling(Channel channel) {
    return client.newHandler(channel.alloc());
  }
}
