package dev.linden.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.Filter;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.internal.programs.stored.Kinds;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmallHeapTest {

  private static final List<String> GREEDY =
      List.of(
          "((fn f [n] (+ 1 (f n))) 0)",
          "(loop [s \"ab\"] (recur (str s s)))",
          "(loop [v [1]] (recur (concat v v)))",
          "(loop [v nil] (recur [v 1]))",
          "(loop [s (apply str (repeat 400000 \"é€\")) all []] (recur s (conj all (upper-case s))))",
          "(reduce (fn [v _] [v v]) 1 (range 200))",
          "(let [v (reduce (fn [v _] [v v]) 1 (range 200))] (str v))",
          "(let [v (reduce (fn [v _] [v v]) 1 (range 200))] (= v v))",
          "(repeat 1000000000000 1)",
          "(vec (map identity (range 100000000)))",
          "(let [v (map inc (range 900000))] (sleep 1) v)",
          "(q [:find ?a ?b ?c :in [?a ...] [?b ...] [?c ...] :where] (range 999) (range 999) (range 999))");

  /** Runs them all at once, and prints how each ended. */
  public static void main(String[] arguments) {
    try (Space space = Linden.open("mem:");
        Evaluator evaluator = Evaluator.on(space).start()) {
      Programs programs = Programs.on(space);
      GREEDY.forEach(source -> programs.eval(Program.of(source).fuel(20_000_000)));
      evaluator.drain();
      space
          .list(Filter.of(Kinds.PROGRAMS).in(State.DEAD))
          .forEach(dead -> System.out.println(dead.attempt() + " " + dead.error()));
      System.out.println(space.eval("(+ 1 2)", Duration.ofMinutes(1)).orElseThrow().data());
    }
  }

  @Test
  void greedyProgramsAllAtOnceRunOutOfFuelWithin256Megabytes() throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName())
            .redirectErrorStream(true)
            .start();
    try {
      List<String> lines = process.inputReader().lines().toList();
      assertThat(lines).hasSize(GREEDY.size() + 1).endsWith("3");
      assertThat(lines.subList(0, GREEDY.size()))
          .allMatch(line -> line.matches("1 line 1, column \\d+: out of fuel.*"));
    } finally {
      process.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(str v)", "(= v v)", "(hash-set v)", "(sort [v v])", "(+ v 1)", "(to-json v)"})
  void deepValueIsAnErrorAndNoOverflow(String use) {
    assertThat(
            Runs.value(
                "(let [v (reduce (fn [v _] {:v [v]}) 1 (range 20000))] (try "
                    + use
                    + " (catch e (:message e))))"))
        .asString()
        .contains("nests over 256 deep");
  }

  @Test
  void numbersCannotGrowWithoutEnd() {
    assertThatThrownBy(
            () -> Runs.value("(from-json (apply str (repeat 1000 (apply str (repeat 1000 7)))))"))
        .hasMessageContaining("out of fuel");
    assertThatThrownBy(() -> Runs.value("(loop [n 3] (recur (* n n)))"))
        .hasMessageContaining("1000 digits");
    assertThatThrownBy(() -> Runs.value("(inc (from-json \"1e999999999\"))"))
        .hasMessageContaining("1000 digits");
  }
}
