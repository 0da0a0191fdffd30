package dev.linden.internal.rinda.drb;

import dev.linden.internal.value.Text;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;

/** The hosts that may call, and that may be called back. Immutable. */
public final class AllowList {

  private final List<IpSubnetFilterRule> rules;

  /** Each is an address, or a network such as {@code 10.0.0.0/8}. */
  public AllowList(List<String> networks) {
    this.rules = networks.stream().map(AllowList::rule).toList();
  }

  private static IpSubnetFilterRule rule(String network) {
    String[] parts = network.split("/", 2);
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    int bits = address == null ? 0 : Byte.SIZE * address.getAddress().length;
    if (address == null
        || (parts.length == 2
            && !(parts[1].matches("\\d{1,3}") && Integer.parseInt(parts[1]) <= bits))) {
      throw new IllegalArgumentException(
          Text.quoted(network) + " is not an address or a network: write 10.1.2.3 or 10.0.0.0/8");
    }
    int prefix = parts.length == 2 ? Integer.parseInt(parts[1]) : bits;
    return new IpSubnetFilterRule(address, prefix, IpFilterRuleType.ACCEPT);
  }

  public boolean isEmpty() {
    return rules.isEmpty();
  }

  /** Without a list, it is left to loopback or to TLS who gets in. */
  public boolean admits(InetAddress caller) {
    return isEmpty() || lists(caller);
  }

  /** Whether a caller may have the server dial an address. It may take a moment. */
  boolean letsDial(InetAddress caller, InetAddress callee) {
    return callee.equals(caller) || lists(callee) || (isHere(caller) && isHere(callee));
  }

  private boolean lists(InetAddress address) {
    return rules.stream().anyMatch(rule -> rule.matches(new InetSocketAddress(address, 0)));
  }

  /** A client on this host names itself by its host name, whichever address it called from. */
  private static boolean isHere(InetAddress address) {
    try {
      return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
    } catch (SocketException e) {
      return false;
    }
  }
}
