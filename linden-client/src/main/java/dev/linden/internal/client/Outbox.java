package dev.linden.internal.client;

import dev.linden.Put;
import dev.linden.StoreException;
import dev.linden.Tuple;
import dev.linden.internal.thread.Loop;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The puts that nobody waits for. They leave in order, and those that came during one request go
 * together in the next. Thread-safe.
 */
final class Outbox {
  private static final int TUPLES_A_REQUEST = 1_000;

  private record Letter(Writes sender, List<Tuple> tuples, CompletableFuture<List<Put>> puts) {}

  private final Queue<Letter> letters = new ConcurrentLinkedQueue<>();
  private final Loop loop = new Loop("linden-outbox", this::sendAll);

  CompletableFuture<List<Put>> add(Writes sender, List<Tuple> tuples) {
    Letter letter = new Letter(sender, tuples, new CompletableFuture<>());
    letters.add(letter);
    loop.nudge();
    return letter.puts();
  }

  private synchronized long sendAll() {
    for (Letter first = letters.poll(); first != null; first = letters.poll()) {
      List<Letter> batch = new ArrayList<>(List.of(first));
      int count = first.tuples().size();
      for (Letter next = letters.peek();
          next != null && next.sender().equals(first.sender());
          next = letters.peek()) {
        count += next.tuples().size();
        if (count > TUPLES_A_REQUEST) {
          break;
        }
        batch.add(letters.remove());
      }
      send(batch);
    }
    return Loop.UNTIL_NUDGED;
  }

  private static void send(List<Letter> batch) {
    try {
      List<Put> puts =
          batch
              .get(0)
              .sender()
              .offer(batch.stream().flatMap(letter -> letter.tuples().stream()).toList());
      int from = 0;
      for (Letter letter : batch) {
        letter.puts().complete(puts.subList(from, from + letter.tuples().size()));
        from += letter.tuples().size();
      }
    } catch (RuntimeException e) {
      if (batch.size() > 1 && !(e instanceof StoreException)) {
        batch.forEach(letter -> send(List.of(letter))); // Only some of them may be at fault.
      } else {
        batch.forEach(letter -> letter.puts().completeExceptionally(e));
      }
    }
  }

  /** Returns once all have been sent. */
  void close() {
    loop.stop();
    sendAll();
  }
}
