package dev.linden.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.jmdns.JmDNS;
import javax.jmdns.ServiceInfo;
import org.junit.jupiter.api.Test;

/** The responders are mocks, so that no test sends a multicast. */
class DiscoveryTest {

  private static final Duration WAIT = Duration.ofSeconds(1);

  private static JmDNS network(int host) {
    Map<String, ServiceInfo> services = new LinkedHashMap<>();
    return mock(
        JmDNS.class,
        call -> {
          switch (call.getMethod().getName()) {
            case "getInetAddress" -> {
              return InetAddress.getByAddress(new byte[] {127, 0, 0, (byte) host});
            }
            case "getServiceInfo" -> {
              return services.get(call.getArgument(1) + "." + call.getArgument(0));
            }
            case "list" -> {
              return services.values().toArray(ServiceInfo[]::new);
            }
            case "registerService" -> {
              ServiceInfo service = call.getArgument(0);
              services.put(service.getQualifiedName(), service);
              return null;
            }
            default -> {
              return null;
            }
          }
        });
  }

  @Test
  void serverIsFoundByNameAtItsAddressOnEachNetwork() throws IOException {
    JmDNS first = network(2);
    JmDNS second = network(3);
    Sighting named = new Sighting("audit", URI.create("https://localhost:7420"), null);
    try (Discovery both = Discovery.over(List.of(first, second))) {
      both.announce(new Sighting("billing", URI.create("http://0.0.0.0:7420"), "druby://:::4000"));
      both.announce(named);

      assertThat(Discovery.over(List.of(second)).find("billing", WAIT))
          .contains(
              new Sighting(
                  "billing", URI.create("http://127.0.0.3:7420"), "druby://127.0.0.3:4000"));
      assertThat(both.list(WAIT)).hasSize(2).first().isEqualTo(named);
      assertThat(both.find("other", WAIT)).isEmpty();
    }
    verify(second).close();
  }

  @Test
  void announcementCannotLeadToAFileOrADatabase() throws IOException {
    JmDNS network = network(2);
    for (String url : List.of("jobs.db", "jdbc:sqlite:jobs.db", "postgres://localhost:5432", "%")) {
      network.registerService(
          ServiceInfo.create(Sighting.TYPE, "billing", 1, 0, 0, Map.of("url", url)));
      assertThat(Discovery.over(List.of(network)).list(WAIT)).isEmpty();
    }
  }

  @Test
  void nameThatDnsCannotHoldIsRefused() {
    assertThatThrownBy(() -> Discovery.over(List.of()).find("a.b", WAIT))
        .hasMessageContaining("1 to 63");
  }
}
