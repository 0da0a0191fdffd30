package dev.linden.bench.trial;

import dev.linden.Content;
import dev.linden.Filter;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Worker;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Linden at its defaults, through its public API. */
public final class LindenQueue implements Queue {

  static final Template NOOP = Template.of("kind", "noop");

  private final Space space;
  private @Nullable Worker worker;

  public LindenQueue(Space space) {
    this.space = space;
  }

  public static void main(String[] args) {
    Dialogue.hold(new QueueTasks(url -> new LindenQueue(Linden.open(url))));
  }

  /** The number that a tuple carries. */
  static int number(Content tuple) {
    Map<?, ?> data = (Map<?, ?>) Objects.requireNonNull(tuple.data());
    return ((Long) Objects.requireNonNull(data.get("n"))).intValue();
  }

  private static Tuple tuple(int job) {
    return Tuple.of("kind", "noop").data(Map.of("n", job));
  }

  @Override
  public void put(int job) {
    space.put(tuple(job));
  }

  @Override
  public void putAll(int first, int end) {
    space.putAll(IntStream.range(first, end).mapToObj(LindenQueue::tuple).toList());
  }

  @Override
  public void work(IntConsumer handler) {
    worker = space.worker("bench").on(NOOP, job -> handler.accept(number(job))).start();
  }

  @Override
  public void finish() {
    Objects.requireNonNull(worker).close();
  }

  @Override
  public long unfinished() {
    return space.count(Filter.of(NOOP).in(State.READY, State.CLAIMED));
  }

  @Override
  public void expectDone(int count) {
    Queue.expect("done", space.stats().states().getOrDefault(State.DONE, 0L), count);
  }

  @Override
  public void close() {
    space.close();
  }
}
