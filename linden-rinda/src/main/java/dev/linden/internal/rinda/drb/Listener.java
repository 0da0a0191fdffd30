package dev.linden.internal.rinda.drb;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts the connections that are allowed, up to a bound. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Listener {

  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

  final Budget budget;
  final Function<Call, @Nullable Object> objects;

  /** How long a message may take to arrive or to leave. */
  final Duration patience;

  private final Network network;
  private final List<Channel> ports = new ArrayList<>();
  private final Set<Connection> connections = new HashSet<>();

  /** Longest idle first. */
  private final Set<Connection> idle = new LinkedHashSet<>();

  /** {@code objects} answers calls, as a {@link Methods.Body} does. */
  public Listener(Network network, Function<Call, @Nullable Object> objects) {
    this.network = network;
    this.budget = network.budget();
    this.patience = network.deadline().multipliedBy(3);
    this.objects = objects;
  }

  /** Not on the event loop. Returns the port. */
  public int listen(InetAddress address, int port) {
    Channel channel =
        Network.bound(
            new ServerBootstrap()
                .group(network.loop())
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childHandler(
                    new ChannelInitializer<SocketChannel>() {
                      @Override
                      protected void initChannel(SocketChannel accepted) {
                        accept(accepted);
                      }
                    }),
            new InetSocketAddress(address, port));
    ports.add(channel);
    return ((InetSocketAddress) channel.localAddress()).getPort();
  }

  private void accept(SocketChannel channel) {
    if (!network.allowed().admits(channel.remoteAddress().getAddress()) || !makeRoom()) {
      LOG.debug("refusing a connection from {}", channel.remoteAddress());
      channel.close();
      return;
    }
    Tls tls = network.tls();
    if (tls != null) {
      channel.pipeline().addLast(tls.accepting(channel));
    }
    Connection connection = new Connection(this, channel, network.uri(channel.localAddress()));
    channel.pipeline().addLast(connection);
    connections.add(connection);
    idle.add(connection);
  }

  /** Ruby notices that a connection in its pool was closed, and dials again. */
  private boolean makeRoom() {
    if (connections.size() >= network.maxConnections() && !idle.isEmpty()) {
      Connection oldest = idle.iterator().next();
      oldest.close();
      closed(oldest);
    }
    return connections.size() < network.maxConnections();
  }

  void setIdle(Connection connection, boolean isIdle) {
    if (isIdle) {
      idle.add(connection);
    } else {
      idle.remove(connection);
    }
  }

  void closed(Connection connection) {
    connections.remove(connection);
  }

  public void close() {
    ports.forEach(Channel::close);
    List.copyOf(connections).forEach(Connection::close);
  }
}
