package dev.linden.bench.trial;

import dev.linden.Claim;
import dev.linden.Limit;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What else is in the space, with a taker waiting for it, while plain jobs are drained. */
public enum Scene {
  ALONE("alone") {
    @Override
    void arrange(Space space) {}
  },

  GROUPS("beside 10,000 groups at their limit") {
    @Override
    void arrange(Space space) {
      Template limited = Template.of("kind", "limited");
      space.limit(Limit.of(limited).per("group").running(1));
      load(space, 100_000, n -> Tuple.of("kind", "limited", "group", n % 10_000));
      for (int held = 0; held < 10_000; ) {
        held += space.take(Take.of(limited).max(1_000).waiting(Take.FOREVER).detached()).size();
      }
      keepWaiting(space, limited);
    }
  },

  DELAYED("behind 1,000,000 delayed ones of their kind") {
    @Override
    void arrange(Space space) {
      load(space, 1_000_000, n -> Tuple.of("kind", "noop").delay(Duration.ofSeconds(3_600 + n)));
    }
  },

  GATHER("beside a gather over 100,000 parts") {
    @Override
    void arrange(Space space) {
      load(space, 100_000, n -> Tuple.of("kind", "part", "n", n));
      space.put(Tuple.of("kind", "gather").after(Template.of("kind", "part")));
      keepWaiting(space, Template.of("kind", "gather"));
    }
  };

  public final String description;

  Scene(String description) {
    this.description = description;
  }

  abstract void arrange(Space space);

  /** Its one task is {@code drain SCENE URL COUNT}. */
  public static void main(String[] args) {
    Dialogue.hold(request -> valueOf(request.text(0)).drain(request.text(1), request.number(2)));
  }

  private Figures drain(String url, int count) throws InterruptedException {
    try (Space space = Linden.open(url)) {
      arrange(space);
      // The node is one that has been up for a while: its first scans are behind it.
      for (int i = 0; i < 2; i++) {
        expectNothing(space.take(Take.of(LindenQueue.NOOP).as("bench").rank(0)));
      }
      Queue queue = new LindenQueue(space);
      Loads.put(queue, count);
      return Loads.drain(queue, count);
    }
  }

  private static void load(Space space, int count, IntFunction<Tuple> tuple) {
    space.load(IntStream.range(0, count).mapToObj(tuple).iterator(), put -> {});
  }

  private static void keepWaiting(Space space, Template template) {
    expectNothing(space.take(Take.of(template)));
    var unused = space.takeAsync(Take.of(template).waiting(Take.FOREVER));
  }

  private static void expectNothing(List<Claim> claims) {
    if (!claims.isEmpty()) {
      throw new IllegalStateException(
          "took a tuple that should have been held back: " + claims.get(0).entry());
    }
  }
}
