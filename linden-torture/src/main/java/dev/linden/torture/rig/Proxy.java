package dev.linden.torture.rig;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;

/** A loopback port in front of a PostgreSQL server, at which commits can be cut. Thread-safe. */
final class Proxy implements AutoCloseable {

  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 128, LOOPBACK);
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final IntSupplier target;
  private final Scissors scissors;

  /** {@code target} gives the server's port for each new connection, or 0 to hang up. */
  Proxy(IntSupplier target, Scissors scissors) throws IOException {
    this.target = target;
    this.scissors = scissors;
    spawn(this::listen);
  }

  int port() {
    return listener.getLocalPort();
  }

  private void listen() {
    while (!listener.isClosed()) {
      try {
        link(listener.accept());
      } catch (IOException refused) {
        // The client sees a server that is down.
      }
    }
  }

  private synchronized void link(Socket client) throws IOException {
    int port = target.getAsInt();
    try (Socket unlinked = port == 0 ? client : null) {
      if (unlinked == null) {
        Link link = new Link(client, new Socket(LOOPBACK, port), scissors);
        links.add(link);
        spawn(link::carryAnswers);
        spawn(
            () -> {
              link.carryRequests();
              links.remove(link);
            });
      }
    } catch (IOException e) {
      client.close();
      throw e;
    }
  }

  /** Ends every connection. */
  synchronized void sever() {
    links.forEach(Link::close);
  }

  private static void spawn(Runnable work) {
    Thread thread = new Thread(work, "proxy");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    sever();
  }
}
