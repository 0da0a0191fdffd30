package dev.linden.discovery;

import java.net.InetAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.jmdns.ServiceInfo;
import org.jspecify.annotations.Nullable;

/**
 * A server, as it is announced. Anyone on the network can announce any name, so only HTTPS shows
 * that the URL is that of the server which was meant.
 *
 * @param url for {@code Linden.at}; always HTTP or HTTPS
 * @param rinda for Ruby's {@code DRbObject.new_with_uri}, if it serves Rinda
 */
public record Sighting(String name, URI url, @Nullable String rinda) {

  static final String TYPE = "_linden._tcp.local.";

  private static final Pattern NAME = Pattern.compile("[\\w ()-]{1,63}");
  private static final Pattern URL = Pattern.compile("https?://[\\w.:\\[\\]-]+:\\d{1,5}/?");
  private static final Pattern RINDA = Pattern.compile("(druby|drbssl)://[\\w.:-]+:\\d{1,5}");
  private static final Pattern EVERYWHERE =
      Pattern.compile("(?<=://)(0\\.0\\.0\\.0|\\[?[0:]+]?)(?=:\\d+/?$)");

  public Sighting {
    requireName(name);
    if (!URL.matcher(url.toString()).matches()
        || (rinda != null && !RINDA.matcher(rinda).matches())) {
      throw new IllegalArgumentException("a server is announced by a scheme, a host and a port");
    }
  }

  /** Throws {@link IllegalArgumentException} unless a server can have this name. */
  public static void requireName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "a server's name on the network is 1 to 63 ASCII letters, digits, spaces, - and _");
    }
  }

  /** Empty for an announcement that is not well-formed. */
  static Optional<Sighting> of(ServiceInfo service) {
    try {
      URI url = URI.create(String.valueOf(service.getPropertyString("url")));
      return Optional.of(new Sighting(service.getName(), url, service.getPropertyString("rinda")));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** A server that listens everywhere is announced by its address on each network. */
  ServiceInfo on(InetAddress network) {
    Map<String, String> properties = new HashMap<>(Map.of("url", url.toString()));
    if (rinda != null) {
      properties.put("rinda", rinda);
    }
    properties.replaceAll(
        (key, uri) -> EVERYWHERE.matcher(uri).replaceFirst(network.getHostAddress()));
    return ServiceInfo.create(TYPE, name, url.getPort(), 0, 0, properties);
  }
}
