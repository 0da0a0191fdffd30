package dev.linden.torture.fault;

import dev.linden.torture.node.Status;
import dev.linden.torture.rig.NodeProcess;
import dev.linden.torture.rig.Rig;
import dev.linden.torture.rig.Setup;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A node gives way to one whose wall clock is an hour off, which stays for later faults. */
record WrongClock(Rig rig) implements Fault {

  @Override
  public Optional<String> obstacle() throws Exception {
    return rig.children().isInstalled("faketime")
        ? Optional.empty()
        : Optional.of("faketime is not on the PATH");
  }

  @Override
  public String inject(Random random) throws Exception {
    int hours = random.nextBoolean() ? 1 : -1;
    // The faketime command would stand between the node and its signals, so only its library is
    // used.
    String library =
        rig.children()
            .run(rig.children().command("faketime", "-m", "now", "printenv", "LD_PRELOAD"));
    Map<String, String> environment =
        Map.of(
            "LD_PRELOAD",
            library,
            "FAKETIME",
            String.format(Locale.ROOT, "%+dh", hours),
            "FAKETIME_DONT_FAKE_MONOTONIC",
            "1",
            "FAKETIME_FORCE_MONOTONIC_FIX",
            "0");
    String url = rig.database().url();
    NodeProcess node =
        rig.fleet().replace(rig.fleet().any(random), new Setup(url, url, environment));
    node.await(Status.Phase.WORKING);
    long offMillis = node.status().wallMillis() - System.currentTimeMillis();
    if (Math.round(offMillis / 3_600_000.0) != hours) {
      throw new IllegalStateException("faketime set " + node + " off by " + offMillis + " ms");
    }
    return node + (hours > 0 ? ", an hour ahead" : ", an hour behind");
  }
}
