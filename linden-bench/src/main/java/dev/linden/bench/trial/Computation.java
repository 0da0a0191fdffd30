package dev.linden.bench.trial;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pure code, the same in Linden's language and in JavaScript. */
public enum Computation {
  CALLS(
      "fib(25), by plain recursion",
      "((fn fib [n] (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))) 25)",
      "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } return fib(25);",
      75_025),
  LOOP(
      "a loop of 1,000,000 sums",
      "(loop [i 0 sum 0] (if (< i 1000000) (recur (inc i) (+ sum (mod i 7))) sum))",
      "var sum = 0; for (var i = 0; i < 1000000; i++) sum += i % 7; return sum;",
      2_999_997),
  PIPELINE(
      "map, filter and reduce over 100,000",
      "(reduce (fn [a b] (+ a b)) 0 (filter (fn [x] (even? x)) (map (fn [x] (* x 3)) (range 100000))))",
      """
      return Array.from({length: 100000}, (_, i) => i)
          .map(x => x * 3).filter(x => x % 2 == 0).reduce((a, b) => a + b, 0);""",
      7_499_850_000L),
  COLLECTIONS(
      "100,000 additions to a vector, and updates of a map",
      """
      (loop [i 0 all [] counts {}]
        (if (< i 100000)
          (let [k (str "k" (mod i 100))]
            (recur (inc i) (conj all i) (assoc counts k (inc (get counts k 0)))))
          (+ (count all) (get counts "k7"))))""",
      """
      var all = [], counts = {};
      for (var i = 0; i < 100000; i++) {
        var k = 'k' + i % 100; all.push(i); counts[k] = (counts[k] || 0) + 1;
      }
      return all.length + counts.k7;""",
      101_000);

  private static final int WARM_UP = 5;
  private static final int TIMES = 3;

  public final String description;
  public final String program;
  public final String script;
  private final long value;

  Computation(String description, String program, String script, long value) {
    this.description = description;
    this.program = program;
    this.script = "(function () {" + script + "})()";
    this.value = value;
  }

  /** The median milliseconds of each, under its name. */
  public static Figures timeAll(Function<Computation, Number> engine) {
    Figures figures = Figures.NONE;
    for (Computation work : values()) {
      List<Double> times = Stream.generate(() -> work.time(engine)).limit(WARM_UP + TIMES).toList();
      figures =
          figures.with(work.name(), new Sample(times.subList(WARM_UP, times.size())).median());
    }
    return figures;
  }

  private double time(Function<Computation, Number> engine) {
    long start = System.nanoTime();
    Queue.expect(description, engine.apply(this).longValue(), value);
    return (double) (System.nanoTime() - start) / 1e6;
  }
}
