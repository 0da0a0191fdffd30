package dev.linden.torture.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL as its clients see it: two hosts, of which one has the primary, and a floating address
 * that follows it. Each of the three is a {@link Proxy}.
 */
public final class Postgres implements Database {

  private final Children children;
  private final Disk disk;
  private final Path logs;
  private final Scissors scissors = new Scissors();
  private final List<Proxy> proxies = new ArrayList<>();
  private int servers;
  private volatile Layout layout;

  /** {@code host} is the primary's; a closed layout lets no client in. */
  private record Layout(Server primary, int host, @Nullable Server standby, boolean closed) {

    int portAt(int wanted) {
      Server server = wanted == host ? primary : standby;
      return closed || server == null ? 0 : server.port();
    }
  }

  Postgres(Children children, Disk disk, Path logs) throws Exception {
    this.children = children;
    this.disk = disk;
    this.logs = logs;
    layout = new Layout(newServer(), 0, null, false);
    primary().create(0);
    primary().start();
    proxies.add(new Proxy(() -> layout.portAt(0), scissors));
    proxies.add(new Proxy(() -> layout.portAt(1), scissors));
    proxies.add(new Proxy(() -> layout.portAt(layout.host), scissors));
  }

  /** For one or more loopback ports. */
  public static String url(int... ports) {
    return IntStream.of(ports)
        .mapToObj(port -> "127.0.0.1:" + port)
        .collect(Collectors.joining(",", "jdbc:postgresql://", "/postgres?user=postgres"));
  }

  @Override
  public String url() {
    return url(proxies.get(0).port(), proxies.get(1).port()) + "&targetServerType=primary";
  }

  public int floatingPort() {
    return proxies.get(2).port();
  }

  public Scissors scissors() {
    return scissors;
  }

  public Server primary() {
    return layout.primary;
  }

  /** Its folder does not exist yet. */
  public Server newServer() {
    String name = "postgres-" + ++servers;
    return new Server(children, disk.data().resolve(name), logs.resolve(name + ".log"));
  }

  /** Lets clients reach a server at the other host. */
  public void addStandby(Server standby) {
    layout = new Layout(primary(), layout.host, standby, false);
  }

  /** Cuts every client off until the next {@link #moveTo}. */
  public void shutOut() {
    layout = new Layout(primary(), layout.host, null, true);
    proxies.forEach(Proxy::sever);
  }

  /** Makes a server at the other host the primary, and removes the old one. */
  public void moveTo(Server successor) throws Exception {
    Server old = primary();
    layout = new Layout(successor, 1 - layout.host, null, false);
    old.remove();
  }

  /** It sets aside only write-ahead log, and its tables need new pages all the time. */
  @Override
  public void shed() {}

  @Override
  public void recover() throws Exception {
    primary().start();
  }

  @Override
  public void close() throws IOException {
    for (Proxy proxy : proxies) {
      proxy.close();
    }
  }
}
