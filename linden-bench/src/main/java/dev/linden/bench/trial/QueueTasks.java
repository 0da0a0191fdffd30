package dev.linden.bench.trial;

import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tasks of a queue in Java. {@code peers/queue.js} has the same for those in Node. */
public final class QueueTasks implements Dialogue {

  private final Function<String, Queue> opener;
  private @Nullable Queue queue;
  private @Nullable Listener listener;

  /** The opener is given a JDBC URL. */
  public QueueTasks(Function<String, Queue> opener) {
    this.opener = opener;
  }

  @Override
  public Figures answer(Request request) throws Exception {
    return switch (request.task()) {
      case "put" -> Loads.put(queue(), request.number(0));
      case "drain" -> Loads.drain(queue(), request.number(0));
      case "singles" -> Loads.singles(queue(), request.number(0), request.number(1));
      case "steady" -> Loads.steady(queue(), Duration.ofSeconds(request.number(0)));
      case "send" ->
          Listener.send(queue(), request.number(0), request.number(1), request.number(2));
      case "heard" -> Objects.requireNonNull(listener).heard(request.number(0));
      default -> {
        act(request);
        yield Figures.NONE;
      }
    };
  }

  private void act(Request request) {
    switch (request.task()) {
      case "open" -> queue = opener.apply(request.text(0));
      case "expect" -> Queue.expect("unfinished", queue().unfinished(), request.number(0));
      case "listen" -> listener = new Listener(queue(), request.number(0));
      case "close" -> queue().close();
      default -> throw request.unknown();
    }
  }

  private Queue queue() {
    return Objects.requireNonNull(queue, "no queue is open");
  }
}
