package dev.linden.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.Linden;
import java.time.Duration;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChecksTest {

  @Test
  void drainThatRunsEachJobOnceHasARate() throws InterruptedException {
    try (Queue queue = new LindenQueue(Linden.open("mem:"))) {
      Loads.put(queue, 1_500);
      assertThat(Loads.drain(queue, 1_500).number("rate")).isPositive();
    }
  }

  @Test
  void doubledJobFailsTheDrain() {
    assertThatThrownBy(() -> Loads.drain(new Scripted(0, 0, 1, 1, 2), 3))
        .hasMessage("3 jobs ran 4 times");
  }

  @Test
  void doubledJobDoesNotMakeUpForALostOne() {
    assertThatThrownBy(() -> Loads.drain(new Scripted(0, 0, 2, 2), 3))
        .hasMessage("job 1 never ran");
  }

  @Test
  void completionThatWasNotCommittedFailsTheDrain() {
    assertThatThrownBy(() -> Loads.drain(new Scripted(1, 0, 1, 2), 3))
        .hasMessage("1 jobs are unfinished, not 0");
  }

  @Test
  void lostJobEndsTheWait() {
    Tally tally = new Tally(100, Duration.ZERO);
    IntStream.range(0, 99).forEach(tally::ran);
    assertThatThrownBy(() -> tally.await(100)).hasMessage("jobs were lost: only 99 of 100 ran");
  }

  @Test
  void takeOfTheWrongTupleFails() {
    assertThatThrownBy(() -> take(new Stock(1_000, 1_000), a -> a + 1))
        .hasMessageContaining("lacks the tags");
  }

  @Test
  void tupleThatIsTakenTwiceFails() {
    assertThatThrownBy(() -> take(new Stock(1_000, 1), a -> 7))
        .hasMessage("tuple 7 was taken twice");
  }

  private static void take(Stock stock, LongUnaryOperator answer) {
    ShelfTasks.take(new Rigged(answer), stock, Duration.ZERO);
  }

  /** Runs the jobs that it is given, whatever was put. */
  private static final class Scripted implements Queue {

    private final long unfinished;
    private final int[] jobs;

    Scripted(long unfinished, int... jobs) {
      this.unfinished = unfinished;
      this.jobs = jobs;
    }

    @Override
    public void put(int job) {}

    @Override
    public void putAll(int first, int end) {}

    @Override
    public void work(IntConsumer handler) {
      IntStream.of(jobs).forEach(handler);
    }

    @Override
    public void finish() {}

    @Override
    public long unfinished() {
      return unfinished;
    }

    @Override
    public void close() {}
  }

  /** Answers from the first tag alone. */
  private record Rigged(LongUnaryOperator answer) implements Shelf {

    @Override
    public void load(Stock stock) {}

    @Override
    public IntSupplier take(long a, long b) {
      return () -> read(a, b);
    }

    @Override
    public int read(long a, long b) {
      return (int) answer.applyAsLong(a);
    }

    @Override
    public void close() {}
  }
}
