package dev.linden.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {

  private static final Map<String, List<String>> OUTPUT =
      Map.ofEntries(
          prints(
              "Approving",
              "please approve: three lindens",
              "waiting at line 3 with [order]",
              "{count=3, kind=ship}"),
          prints("Calling", "hello!", "left: 0"),
          prints("Dedupe", "duplicate: false", "duplicate: true", "refunds: 1"),
          prints("Failover", "printed by primary", "printed by standby"),
          prints("Forgetting", "the finished tuple is forgotten", "the other is ready"),
          prints("FromRuby", "TUPLE", "SPACE"),
          prints("Invoices", "Sent[customer=acme, subject=invoice 42]"),
          prints("Joining", "{kind=order, number=1}", "{kind=ship, number=2}"),
          prints("Limiting", "[acme opened, zeta opened]", "0 while paused", "acme closed"),
          prints(
              "OnCall",
              "no live worker matches it; the nearest is shipper, on {\"kind\":\"ship\",\"depot\":42}: depot is \"42\" where it wants 42",
              "{\"tags\":{\"erased\":true}}"),
          prints("Remembering", "now: \"Paris\"", "before: \"London\"", "said by: \"a letter\""),
          prints("Volunteering", "nobody has it", "ann.work has it", "bob.work has it"),
          prints("ScatterGather", "385"),
          prints("Scheduling", "ticks PT1S apart"),
          prints("Metering", "put: 3.0", "taken: 1.0", "done: 1.0"),
          prints("Springing", "Mailed[invoice=2]"),
          prints("Tracing", "same trace: true"),
          prints("Triggering", "zeta: no such mailbox"),
          prints("Transfer", "Account[owner=ann, balance=70]", "Account[owner=ben, balance=50]"));

  private static Map.Entry<String, List<String>> prints(String example, String... lines) {
    return Map.entry(example, List.of(lines));
  }

  /** From the sources, so that a new example cannot go untested. */
  static List<String> examples() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/main/java/dev/linden/examples"))) {
      return files
          .map(file -> file.getFileName().toString().replace(".java", ""))
          .filter(name -> !name.equals("package-info"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void examplePrintsWhatItPromises(String example, @TempDir Path folder) throws Exception {
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      Object arguments = new String[] {folder.resolve("example.db").toString()};
      Class.forName("dev.linden.examples." + example)
          .getMethod("main", String[].class)
          .invoke(null, arguments);
    } finally {
      System.setOut(console);
    }

    assertThat(printed.toString(StandardCharsets.UTF_8).lines().toList())
        .isEqualTo(OUTPUT.get(example));
  }
}
