package dev.linden.bench.trial;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The tasks of row 13, for any {@link FactBase}: {@code load|row|beyond FOLDER PEOPLE
 * MILLISECONDS}. The figures are the milliseconds of the load, or of each question with a digest of
 * its answer.
 */
public final class FactTasks implements Dialogue {

  public static final String LOAD = "load";
  public static final String SINGLY = "singly";
  public static final String DIGESTS = "digests";

  private static final String SALARIES = "[:find ?e ?label :where [?e :salary ?label]]";
  private static final String NODES = "[:find ?e ?label :where [?e :node ?label]]";

  private final Function<Path, FactBase> opener;

  public FactTasks(Function<Path, FactBase> opener) {
    this.opener = opener;
  }

  @Override
  public Figures answer(Request request) {
    Path folder = Path.of(request.text(0));
    List<List<Map<String, Object>>> people = Census.people(request.number(1));
    try (FactBase base = opener.apply(folder.resolve("first"))) {
      double first = load(base, people);
      if (request.task().equals(LOAD)) {
        return Figures.of("firstLoad", first)
            .with(LOAD, loadAnew(folder.resolve("second"), people))
            .with(
                SINGLY,
                loadAnew(folder.resolve("third"), people.get(0).stream().map(List::of).toList()));
      }
      base.transact(Census.graphs());
      Map<Long, Long> labels = labels(base, SALARIES);
      boolean beyond = request.task().equals("beyond");
      if (beyond) {
        base.transact(
            Census.friendships(
                labels.keySet().stream().sorted(Comparator.comparing(labels::get)).toList()));
      }
      labels.putAll(labels(base, NODES));
      return ask(
          base,
          beyond ? Question.BEYOND : Question.ROW,
          labels,
          Duration.ofMillis(request.number(2)));
    }
  }

  private double loadAnew(Path place, List<List<Map<String, Object>>> people) {
    try (FactBase base = opener.apply(place)) {
      return load(base, people);
    }
  }

  /** Until the first answer, so that no work can be put off. */
  private static double load(FactBase base, List<List<Map<String, Object>>> people) {
    base.transact(Census.schema());
    long start = System.nanoTime();
    people.forEach(base::add);
    read(base.query("[:find ?n :where [?e :age 30] [?e :name ?n]]", null).get());
    return (double) (System.nanoTime() - start) / 1e6;
  }

  private static Map<Long, Long> labels(FactBase base, String query) {
    Map<Long, Long> labels = new HashMap<>();
    for (Object row : base.query(query, null).get()) {
      labels.put((Long) ((List<?>) row).get(0), (Long) ((List<?>) row).get(1));
    }
    return labels;
  }

  /**
   * All are warmed up before any is timed, so that none has code that was compiled for it alone.
   */
  private static Figures ask(
      FactBase base, List<Question> questions, Map<Long, Long> labels, Duration phase) {
    Figures figures = Figures.NONE;
    StringJoiner digests = new StringJoiner(", ");
    for (int round = 0; round < 3; round++) {
      for (Question question : questions) {
        Supplier<? extends Iterable<?>> query = base.query(question.query(), question.rules());
        Iterable<?> rows = query.get();
        long cells = read(rows);
        if (round == 0) {
          digests.add(question.name() + " " + cells + "/" + digest(rows, question, labels));
        }
        figures = figures.with(question.name(), median(query, cells, phase));
      }
    }
    return figures.with(DIGESTS, digests.toString());
  }

  private static double median(Supplier<? extends Iterable<?>> query, long cells, Duration phase) {
    List<Double> times = new ArrayList<>();
    for (long end = System.nanoTime() + phase.toNanos();
        times.size() < 2 || System.nanoTime() - end < 0; ) {
      long start = System.nanoTime();
      long read = read(query.get());
      times.add((double) (System.nanoTime() - start) / 1e6);
      Queue.expect("values in an answer", read, cells);
    }
    return new Sample(times).median();
  }

  /** Touches every value, as a caller would, and counts them. */
  private static long read(Iterable<?> rows) {
    long cells = 0;
    for (Object row : rows) {
      List<?> values = (List<?>) row;
      for (int column = 0; column < values.size(); column++) {
        cells += values.get(column) == null ? 0 : 1;
      }
    }
    return cells;
  }

  private static long digest(Iterable<?> rows, Question question, Map<Long, Long> labels) {
    long digest = 0;
    for (Object row : rows) {
      List<Object> values = new ArrayList<>((List<?>) row);
      values.subList(0, question.entityColumns()).replaceAll(labels::get);
      digest += new Random(values.stream().map(FactTasks::text).toList().hashCode()).nextInt();
    }
    return digest;
  }

  /** The same for equal values of either database, whose collections have no agreed order. */
  private static String text(Object value) {
    if (value instanceof Map<?, ?> map) {
      return text(
          map.entrySet().stream()
              .map(entry -> text(entry.getKey()) + text(entry.getValue()))
              .toList());
    }
    return value instanceof Collection<?> items
        ? items.stream().map(FactTasks::text).sorted().toList().toString()
        : value.toString().replace(":", "");
  }
}
