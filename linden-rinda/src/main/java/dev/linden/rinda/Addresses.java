package dev.linden.rinda;

import dev.linden.internal.value.Text;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;

/** Where to listen, so that each way in which Ruby programs spell a host gets through. */
final class Addresses {

  private static final InetAddress LOOPBACK_4 = NetUtil.LOCALHOST4;
  private static final InetAddress LOOPBACK_6 = NetUtil.LOCALHOST6;

  private Addresses() {}

  /** No host is loopback. IPv4 comes first, because {@code druby://:4000} dials that. */
  static List<InetAddress> of(String host) {
    try {
      return host.isEmpty()
          ? List.of(LOOPBACK_4)
          : Stream.of(InetAddress.getAllByName(host))
              .distinct()
              .sorted(Comparator.comparingInt(address -> address.getAddress().length))
              .toList();
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(
          "the host " + Text.quoted(host) + " is unknown: give an address of this machine", e);
    }
  }

  static boolean areLoopback(List<InetAddress> addresses) {
    return addresses.stream().allMatch(InetAddress::isLoopbackAddress);
  }

  /**
   * A broadcast reaches only a socket on every address. On loopback, a finder sends to the first
   * address of {@code localhost} alone, which may be either.
   */
  static List<InetAddress> forRing(List<InetAddress> served) {
    return areLoopback(served)
        ? Stream.of(served.get(0), LOOPBACK_4, LOOPBACK_6).distinct().toList()
        : List.of(new InetSocketAddress(0).getAddress());
  }

  /** Listens on one port at each, though a machine may lack IPv6. Returns the port. */
  static int listen(
      List<InetAddress> addresses, int wanted, ToIntBiFunction<InetAddress, Integer> listener) {
    int port = listener.applyAsInt(addresses.get(0), wanted);
    for (InetAddress address : addresses.subList(1, addresses.size())) {
      try {
        int unused = listener.applyAsInt(address, port);
      } catch (IllegalArgumentException e) {
        if (!address.equals(LOOPBACK_6)) {
          throw e;
        }
      }
    }
    return port;
  }
}
