package dev.linden.bench.trial;

import static java.util.Objects.requireNonNull;

import dev.linden.Filter;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.programs.run.Pure;
import dev.linden.internal.programs.stored.Kinds;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.internal.thread.Threads;
import dev.linden.programs.Evaluator;
import dev.linden.programs.Program;
import dev.linden.programs.Programs;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Linden's side of the row on programs. Where there are two sides, they take turns in one JVM. */
public final class LindenPrograms {

  private static final int ROUNDS = 3;
  private static final int WARM_ROUNDS = 2;
  private static final int THREADS = 8;

  /** Takes the tuples of its own number, one after another, and answers each. */
  private static final String RESPONDER =
      "(loop [] (take {:kind \"ask\" :n %d}) (put {:kind \"answer\"}) (recur))";

  private final Space space;

  private LindenPrograms(Space space) {
    this.space = space;
  }

  /** Its tasks are {@code compute}, {@code resume URL COUNT} and {@code idle URL COUNT}. */
  public static void main(String[] args) {
    Dialogue.hold(
        request -> {
          if (request.task().equals("compute")) {
            return Computation.timeAll(LindenPrograms::compute);
          }
          try (Space space = Linden.open(request.text(0))) {
            LindenPrograms trial = new LindenPrograms(space);
            return request.task().equals("resume")
                ? trial.resume(request.number(1))
                : trial.idle(request.number(1));
          }
        });
  }

  private static Number compute(Computation work) {
    try (Fuel fuel = new Fuel(Fuel.DEFAULT)) {
      return (Number)
          requireNonNull(Pure.run(work.program, fuel, (query, inputs, steps) -> null, () -> {}));
    }
  }

  /** Milliseconds for each tuple: with one at a time, and with a batch for as many programs. */
  private Figures resume(int count) {
    Map<String, List<Double>> times = new TreeMap<>();
    Programs programs = Programs.on(space);
    space.putAll(
        IntStream.range(0, count)
            .mapToObj(n -> programs.tuple(Program.of(RESPONDER.formatted(n))))
            .toList());
    for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
      Map<String, Double> figures = new HashMap<>();
      try (Evaluator evaluator = Evaluator.on(space).threads(THREADS).start()) {
        evaluator.drain();
        figures.put("resumeOne", oneAtATime(count / 4, "ask", n -> {}));
        evaluator.drain();
        figures.put("resumeMany", batch(count, "ask", () -> {}));
        evaluator.drain();
      }
      figures.put("plainOne", oneAtATime(count / 4, "plain", this::takeAndDone));
      figures.put("plainMany", batch(count, "plain", () -> takeAndDoneAll(count)));
      if (round >= 0) {
        figures.forEach(
            (name, time) -> times.computeIfAbsent(name, unused -> new ArrayList<>()).add(time));
      }
    }
    return new Figures(new LinkedHashMap<>(times));
  }

  /** From the return of a put to the answer's commit. */
  private double oneAtATime(int count, String kind, IntConsumer answer) {
    List<Double> times = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      CompletableFuture<Long> answered =
          space
              .readAsync(Template.of("kind", "answer"), 1, Take.FOREVER)
              .thenApply(found -> System.nanoTime());
      space.put(Tuple.of("kind", kind, "n", n));
      long start = System.nanoTime();
      answer.accept(n);
      times.add((double) (answered.join() - start) / 1e6);
      consumeAnswers(1);
    }
    return new Sample(times).median();
  }

  private double batch(int count, String kind, Runnable answer) {
    space.putAll(IntStream.range(0, count).mapToObj(n -> Tuple.of("kind", kind, "n", n)).toList());
    long start = System.nanoTime();
    answer.run();
    Template answers = Template.of("kind", "answer");
    while (space.count(answers) < count) {
      Threads.pause(TimeUnit.MILLISECONDS.toNanos(20));
    }
    double each = (double) (System.nanoTime() - start) / 1e6 / count;
    consumeAnswers(count);
    return each;
  }

  private void consumeAnswers(int count) {
    Queue.expect(
        "answers",
        space.consume(Take.of(Template.of("kind", "answer")).max(count + 1)).size(),
        count);
  }

  private void takeAndDone(int n) {
    space.take(Template.of("kind", "plain", "n", n)).done(Tuple.of("kind", "answer"));
  }

  private void takeAndDoneAll(int count) {
    AtomicInteger next = new AtomicInteger();
    Runnable work =
        () ->
            IntStream.generate(next::getAndIncrement)
                .takeWhile(n -> n < count)
                .forEach(this::takeAndDone);
    Stream.generate(() -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
        .limit(THREADS)
        .toList()
        .forEach(CompletableFuture::join);
  }

  private Figures idle(int count) {
    Programs programs = Programs.on(space);
    try (Evaluator evaluator = Evaluator.on(space).threads(64).start()) {
      evaluator.drain();
      Figures none = Figures.of("noneHeapMiB", heapMiB());
      String source = "(dotimes [n %d] (eval (take {:kind \"approved\" :order n}) {:fuel 100000}))";
      programs.eval(Program.of(source.formatted(count)).fuel(1L << 50));
      evaluator.drain();
      Queue.expect("waiting", space.count(Kinds.WAITERS), count);
      Figures many = Figures.of("many", rest()).with("manyHeapMiB", heapMiB());
      long start = System.nanoTime();
      space.put(Tuple.of("kind", "approved", "order", count / 2));
      space.read(Template.of("kind", Kinds.VALUE));
      double wake = (double) (System.nanoTime() - start) / 1e6;
      // Last, so that both rests are in a warm JVM.
      space.cancel(Filter.of(Kinds.WAITERS));
      evaluator.drain();
      Queue.expect("waiting", space.count(Kinds.WAITERS), 0);
      return none.with(many).with("none", rest()).with("wakeOneMs", wake);
    }
  }

  private static long heapMiB() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
  }

  /** The threads' milliseconds of CPU in each of some seconds. */
  private static List<Double> rest() {
    Threads.pause(TimeUnit.SECONDS.toNanos(4));
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    List<Double> seconds = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Map<Long, Long> before =
          LongStream.of(threads.getAllThreadIds())
              .boxed()
              .collect(Collectors.toMap(id -> id, threads::getThreadCpuTime));
      Threads.pause(TimeUnit.SECONDS.toNanos(2));
      long used =
          LongStream.of(threads.getAllThreadIds())
              .map(id -> Math.max(0, threads.getThreadCpuTime(id) - before.getOrDefault(id, 0L)))
              .sum();
      seconds.add((double) used / 2e6);
    }
    return seconds;
  }
}
