package dev.linden.torture.node;

import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Query;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The workload's choices. Thread-safe. */
final class Dice {

  /** Enough templates that a node also loads its sieve. */
  private static final int GROUPS = 24;

  private static final int LIMITED_GROUPS = 6;

  /** Keys go by the time, so that nodes offer the same ones at about the same moment. */
  private static final long MICROS_PER_KEY = 10_000;

  private static final List<Kind> CLAIMED =
      weighted(
          Map.of(Kind.TASK, 10, Kind.KEYED, 3, Kind.LIMITED, 4, Kind.ORDERED, 3, Kind.PACED, 2));
  private static final List<Kind> PUT =
      weighted(
          Map.of(
              Kind.JOB, 45,
              Kind.TASK, 22,
              Kind.MEMO, 10,
              Kind.KEYED, 10,
              Kind.SHARE, 4,
              Kind.LIMITED, 4,
              Kind.ORDERED, 2,
              Kind.PACED, 3));

  private final Random random;
  private final Recorder recorder;

  Dice(long seed, Recorder recorder) {
    this.random = new Random(seed);
    this.recorder = recorder;
  }

  private static List<Kind> weighted(Map<Kind, Integer> weights) {
    return new TreeMap<>(weights)
        .entrySet().stream()
            .flatMap(weight -> Collections.nCopies(weight.getValue(), weight.getKey()).stream())
            .toList();
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  Kind claimedKind() {
    return CLAIMED.get(below(CLAIMED.size()));
  }

  /** Tuples of one kind. Those under a limit share a group, so that they press against it. */
  List<Item> items(int count) {
    Kind kind = PUT.get(below(PUT.size()));
    long shared = group(kind);
    return Stream.generate(() -> item(kind, isLimited(kind) ? shared : group(kind)))
        .limit(count)
        .toList();
  }

  /** What a {@code done} puts: under one tuple on average, so that the work dies out. */
  List<Item> products() {
    return Stream.generate(() -> percent(80) ? Kind.MEMO : percent(50) ? Kind.JOB : Kind.KEYED)
        .limit(percent(60) ? 0 : 1 + below(2))
        .map(kind -> item(kind, group(kind)))
        .toList();
  }

  Query query(Kind kind, int most) {
    return new Query(kind, kind != Kind.KEYED && percent(40) ? group(kind) : null, 1 + below(most));
  }

  /** Mostly none. */
  Duration waiting() {
    return Duration.ofMillis(percent(5) ? below(30) : 0);
  }

  /** Some are delayed for long enough to be carried from slot to slot. */
  private Item item(Kind kind, long group) {
    boolean plain = isLimited(kind);
    return new Item(
        recorder.nextId(),
        kind,
        group,
        !plain && percent(15) ? below(3) - 1 : 0,
        !plain && percent(3) ? below(6000) : 0);
  }

  private long group(Kind kind) {
    return kind == Kind.KEYED
        ? recorder.now() / MICROS_PER_KEY - (percent(10) ? below(3000) : below(5))
        : below(isLimited(kind) ? LIMITED_GROUPS : GROUPS);
  }

  private static boolean isLimited(Kind kind) {
    return kind == Kind.LIMITED || kind == Kind.ORDERED || kind == Kind.PACED;
  }
}
