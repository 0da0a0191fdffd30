package dev.linden.discovery;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.jmdns.JmDNS;
import javax.jmdns.ServiceInfo;

/**
 * Announces and finds servers by multicast DNS. Nothing is sent until one is opened. Thread-safe.
 *
 * <pre>{@code
 * try (Discovery discovery = Discovery.open()) {
 *   URI url = discovery.find("billing", ofSeconds(3)).orElseThrow().url();
 * }
 * }</pre>
 */
public final class Discovery implements AutoCloseable {

  private final List<JmDNS> networks;

  private Discovery(List<JmDNS> networks) {
    this.networks = networks;
  }

  /** Joins each IPv4 network of this machine that has multicast. */
  public static Discovery open() {
    List<JmDNS> joined = new ArrayList<>();
    try {
      for (NetworkInterface card : Collections.list(NetworkInterface.getNetworkInterfaces())) {
        Optional<InetAddress> address =
            card.inetAddresses().filter(Inet4Address.class::isInstance).findFirst();
        if (address.isPresent() && card.isUp() && card.supportsMulticast() && !card.isLoopback()) {
          joined.add(JmDNS.create(address.get()));
        }
      }
      if (joined.isEmpty()) {
        throw new IOException("this machine is on none that has IPv4 and multicast");
      }
      return over(joined);
    } catch (IOException e) {
      over(joined).close();
      throw new UncheckedIOException("cannot join the local network: " + e.getMessage(), e);
    }
  }

  /** Uses these responders, and closes them with itself. */
  public static Discovery over(List<JmDNS> networks) {
    return new Discovery(List.copyOf(networks));
  }

  /** Announces a server until this is closed. If its name is taken, it gets a number after it. */
  public void announce(Sighting server) {
    try {
      for (JmDNS network : networks) {
        network.registerService(server.on(network.getInetAddress()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot announce " + server.name() + ": " + e.getMessage(), e);
    }
  }

  /** The server of that name, in either case; empty if none answers in time. */
  public Optional<Sighting> find(String name, Duration wait) {
    Sighting.requireName(name);
    return ask(
            network ->
                Stream.ofNullable(network.getServiceInfo(Sighting.TYPE, name, wait.toMillis())))
        .stream()
        .findFirst();
  }

  /** The servers that answer in time, by name. */
  public List<Sighting> list(Duration wait) {
    return ask(network -> Stream.of(network.list(Sighting.TYPE, wait.toMillis())));
  }

  private List<Sighting> ask(Function<JmDNS, Stream<ServiceInfo>> question) {
    List<CompletableFuture<Stream<ServiceInfo>>> answers =
        networks.stream()
            .map(
                network ->
                    CompletableFuture.supplyAsync(
                        () -> question.apply(network),
                        task -> new Thread(task, "linden-discovery").start()))
            .toList();
    Map<String, Sighting> byName = new TreeMap<>();
    answers.stream()
        .flatMap(CompletableFuture::join)
        .flatMap(service -> Sighting.of(service).stream())
        .forEach(server -> byName.putIfAbsent(server.name(), server));
    return List.copyOf(byName.values());
  }

  @Override
  public void close() {
    try {
      for (JmDNS network : networks) {
        network.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
