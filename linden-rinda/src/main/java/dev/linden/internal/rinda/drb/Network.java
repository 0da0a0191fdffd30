package dev.linden.internal.rinda.drb;

import io.netty.bootstrap.AbstractBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoop;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What a server's connections share, in both directions.
 *
 * @param advertised the host and port that references name; null for those that a client dialled
 * @param maxConnections from clients; and as many to them
 * @param deadline for a call-back
 */
public record Network(
    EventLoop loop,
    Executor blocking,
    AllowList allowed,
    @Nullable Tls tls,
    @Nullable String advertised,
    Budget budget,
    int maxConnections,
    Duration deadline) {

  /** Ruby takes an IPv6 address without brackets. */
  public String uri(InetSocketAddress local) {
    return (tls == null ? "druby://" : "drbssl://")
        + (advertised != null
            ? advertised
            : NetUtil.toAddressString(local.getAddress()) + ":" + local.getPort());
  }

  /** Binds, and waits for that. */
  public static Channel bound(AbstractBootstrap<?, ?> bootstrap, InetSocketAddress address) {
    ChannelFuture bound = bootstrap.bind(address).awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new IllegalArgumentException(
          "cannot listen on "
              + NetUtil.toSocketAddressString(address)
              + " ("
              + bound.cause().getMessage()
              + "): choose another address or port",
          bound.cause());
    }
    return bound.channel();
  }
}
