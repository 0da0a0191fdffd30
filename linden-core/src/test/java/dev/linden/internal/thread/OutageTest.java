package dev.linden.internal.thread;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class OutageTest {

  @Test
  void anActivityThatFailsOnAndOffWarnsOnce() {
    PrintStream standardError = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      Outage outage = new Outage("flapping");
      for (int spell = 0; spell < 5; spell++) {
        outage.failed(new IllegalStateException("refused"));
        outage.succeeded();
      }
    } finally {
      System.setErr(standardError);
    }
    assertThat(log.toString(UTF_8)).containsOnlyOnce("flapping failed");
  }
}
