package dev.linden.facts.datalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.facts.Database;
import dev.linden.facts.Functions;
import dev.linden.facts.Query;
import dev.linden.facts.QueryLimitException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryLimitsTest {

  private static final String PAIRS = ":where [(range 100000) [?a ...]] [(range 100000) [?b ...]]";
  private static final Example EXAMPLE = new Example();
  private static final Database CHAIN = EXAMPLE.chain(3_000);

  @AfterAll
  static void close() {
    EXAMPLE.close();
  }

  @Test
  void aRunawayEndsAtItsTimeLimit() {
    String endless = "[:find (max ?a) (max ?b) " + PAIRS;
    assertThatThrownBy(() -> Query.of(endless + "]").timeout(Duration.ofMillis(20)).run())
        .isInstanceOf(QueryLimitException.class)
        .hasMessageContaining("time limit of 20ms");
    assertThatThrownBy(() -> Query.of(endless + " :timeout 10]").run())
        .hasMessageContaining("time limit of 10ms");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(inc ?y)", "(str ?y ?y)", "(tuple ?y ?y)", "(tuple ?y)"})
  void anEndlessRuleEndsAtItsMemoryLimit(String growth) {
    String rules = "[[(r ?x) [(ground 2) ?x]] [(r ?x) (r ?y) [" + growth + " ?x]]]";
    assertThatThrownBy(
            () -> Query.of("[:find (count ?x) :in % :where (r ?x)]").memory(8 << 20).run(rules))
        .isInstanceOfSatisfying(
            QueryLimitException.class,
            e -> assertThat(e.kind()).isEqualTo(QueryLimitException.Kind.MEMORY));
  }

  @Test
  void aMeterIsToldOfEveryStepAndCanStopTheRun() {
    AtomicLong told = new AtomicLong();
    Query query = Query.of("[:find ?e :where [?e :number]]");
    assertThat(query.metered(told::addAndGet).run(CHAIN).steps())
        .isEqualTo(told.get())
        .isGreaterThanOrEqualTo(3_000);
    assertThatThrownBy(() -> query.metered(steps -> Objects.checkIndex(steps, 10)).run(CHAIN))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [:find [(count ?e) (sum ?n)] :where [?e :parent ?p] [?p :number ?n]]       | [2999 4498500]
          [:find (count-distinct ?n) . :where [_ :number ?n]]                        | 3000
          [:find (count ?e) . :where (or [?e :number] [_ :parent ?e])]               | 3000
          [:find (count ?p) . :where [_ :parent ?p]]                                 | 2999
          [:find [?n ...] :where [?e :parent] [?e :number ?n] :order-by ?n :desc :limit 2] | [3000 2999]
          [:find (count ?a) . :with ?b :where [?a :number] [?b :number ?n] [(<= ?n 30)]]   | 90000
          """)
  void aggregatesAndLimitsHoldNoRows(String query, String expected) {
    assertThat(Query.of(query).memory(64 << 10).run(CHAIN)).hasToString(expected);
  }

  @Test
  void aLimitStopsTheWorkAndAStreamHoldsNothing() {
    Query all = Query.of("[:find ?e ?n :where [?e :number ?n]]").memory(16 << 10);
    assertThat(all.limit(5).run(CHAIN).steps()).isLessThan(20);
    AtomicLong sum = new AtomicLong();
    all.forEach(row -> sum.addAndGet((Long) row.get(1)), CHAIN);
    assertThat(sum).hasValue(3_000 * 3_001 / 2);
    assertThatThrownBy(() -> all.run(CHAIN)).hasMessageContaining("memory limit of 16 KiB");
  }

  @Test
  void aFunctionOfConstantsIsCalledOnce() {
    AtomicLong calls = new AtomicLong();
    Functions counted = Functions.standard().with("counted", given -> calls.incrementAndGet());
    Query query =
        Query.of(
            "[:find (count ?e) . :where [?e :number ?n] (not-join [?n] [(counted) ?c] [(= ?c ?n)])]");
    assertThat(query.using(counted).run(CHAIN).value()).isEqualTo(2_999L);
    assertThat(calls).hasValue(1);
  }

  @Test
  void aRegularExpressionCannotBacktrack() {
    assertThat(
            Query.of("[:find ?x . :in ?s :where [(re-find \"(a+)+$\" ?s) ?x]]")
                .run("a".repeat(5_000) + "!")
                .value())
        .isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(includes? ?s ?part)", "(replace ?s ?part \"\")", "(re-find \"a{900}b\" ?s)"})
  void aSearchThatCouldOutlastTheTimeLimitIsNotBegun(String search) {
    Query query = Query.of("[:find ?x :in ?s ?part :where [" + search + " ?x]]");
    assertThatThrownBy(() -> query.run("a".repeat(1_000_000), "a".repeat(500_000) + "b"))
        .hasMessageContaining("over the time limit for one search");
  }

  @Test
  void rulesThatEachCallTheNextTwiceAreNotWrittenOutWithoutEnd() {
    StringBuilder rules = new StringBuilder("[[(r40 ?e) [?e :number 7]]");
    for (int n = 0; n < 40; n++) {
      rules.append("[(r%s ?e) (r%s ?e) (r%s ?e)]".formatted(n, n + 1, n + 1));
    }
    assertThat(
            Query.of("[:find ?n . :in $ % :where (r0 ?e) [?e :number ?n]]")
                .run(CHAIN, rules + "]")
                .value())
        .isEqualTo(7L);
  }

  @Test
  void textPastALimitIsRefused() {
    assertThatThrownBy(() -> Query.of("[:find ?e :where " + "[?e :a]".repeat(501) + "]"))
        .hasMessageContaining("limit of 500 clauses");
    assertThatThrownBy(() -> Query.of(" ".repeat(100_001)))
        .hasMessageContaining("limit of 100000 characters");
  }

  @Test
  void manyRunawaysAtOnceFitASmallHeapByDefault() throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Runaways.class.getName())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .isEqualToIgnoringNewLines("24 stopped, then 90000");
  }

  static final class Runaways {

    public static void main(String[] args) {
      String pairs = " :in [?a ...] [?b ...] :where [(str ?a \"-\" ?b) ?s] ";
      List<String> queries =
          List.of(
              "[:find ?s" + pairs + "]",
              "[:find ?s (count ?a)" + pairs + "]",
              "[:find ?s" + pairs + ":order-by ?s]");
      List<Long> numbers = LongStream.range(0, 2_000).boxed().toList();
      List<CompletableFuture<Boolean>> runs =
          IntStream.range(0, 24)
              .mapToObj(
                  n ->
                      CompletableFuture.supplyAsync(
                          () -> Query.of(queries.get(n % 3)).run(numbers, numbers),
                          task -> new Thread(task).start()))
              .map(
                  run ->
                      run.handle(
                          (answer, failure) -> failure.getCause() instanceof QueryLimitException))
              .toList();
      long stopped = runs.stream().filter(CompletableFuture::join).count();
      List<Long> few = numbers.subList(0, 300);
      System.out.println(
          stopped
              + " stopped, then "
              + Query.of("[:find ?a ?b" + pairs + "]").run(few, few).rows().size());
    }
  }
}
