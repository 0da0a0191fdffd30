package dev.linden.internal.client;

import dev.linden.Put;
import dev.linden.Settlement;
import dev.linden.StoreException;
import dev.linden.Tuple;
import dev.linden.internal.value.Limits;
import dev.linden.internal.wire.Codec;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.PutsJson;
import dev.linden.internal.wire.Routes;
import dev.linden.internal.wire.Settlements;
import dev.linden.internal.wire.Spool;
import dev.linden.internal.wire.Terms;
import dev.linden.internal.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts and settles, in requests that are within the server's limits. */
record Writes(Link link) {

  /** The request's key makes it safe to send again. */
  List<Put> offer(String request, List<Tuple> tuples) {
    Limits.label("the key of a request", request);
    byte[] body = Wire.bytes(Routes.PUT.request(), Terms.TUPLES.is(tuples));
    if (body.length > Wire.MAX_REQUEST || tuples.size() > Codec.MOST_ITEMS) {
      throw new TooLong();
    }
    Message reply =
        link.call(
            Routes.PUT.reply(),
            link.post(Routes.PUT, BodyPublishers.ofByteArray(body))
                .header(Wire.IDEMPOTENCY_KEY, URLEncoder.encode(request, StandardCharsets.UTF_8))
                .timeout(Link.PROMPTLY.multipliedBy(4)));
    Set<Long> duplicates = Set.copyOf(reply.get(Terms.DUPLICATES, List.of()));
    List<UUID> ids = reply.get(Terms.IDS);
    return IntStream.range(0, ids.size())
        .mapToObj(i -> new Put(ids.get(i), duplicates.contains((long) i)))
        .toList();
  }

  /** Any number of tuples. */
  List<Put> offer(List<Tuple> tuples) {
    try {
      return offer(UUID.randomUUID().toString(), tuples);
    } catch (TooLong e) {
      List<Put> puts = new ArrayList<>();
      load(tuples.iterator(), tuple -> tuple, puts::add);
      return puts;
    }
  }

  private static final class TooLong extends Limits.Exceeded {
    TooLong() {
      super(
          "the put is over the limit of 16 MiB or 100000 tuples a request: load takes any number");
    }
  }

  /** The tuples go to a file first, so that the server never waits for the iterator. */
  long load(Iterator<Tuple> tuples, UnaryOperator<Tuple> observe, Consumer<Put> puts) {
    try (Spool spool = Spool.onDisk()) {
      while (tuples.hasNext()) {
        spool.add((observe.apply(tuples.next()) + "\n").getBytes(StandardCharsets.UTF_8));
      }
      HttpRequest.Builder request =
          link.post(Routes.LOAD, BodyPublishers.ofInputStream(spool::open));
      link.call(Routes.SPACE, new Message()); // Waits out an outage, as the load itself may not.
      try (Spool reply = Spool.onDisk()) {
        send(request, reply);
        return link.replies.reading(() -> PutsJson.read(reply::open, puts));
      }
    }
  }

  private void send(HttpRequest.Builder request, Spool reply) {
    try (InputStream body = link.open(request)) {
      reply.addAll(body);
    } catch (IOException e) {
      throw inDoubt(link.replies.unreachable(e));
    } catch (StoreException e) {
      throw e.isPassing() ? inDoubt(e) : e;
    }
  }

  private static StoreException inDoubt(StoreException cause) {
    return StoreException.passing(
        cause.getMessage() + "; all of the load or none of it was put: count before trying again",
        cause);
  }

  /** Repeating a settlement is harmless. */
  List<Settlement.Result> settle(List<Settlement> settlements) {
    byte[] body = Wire.bytes(Routes.SETTLE.request(), Settlements.SETTLEMENTS.is(settlements));
    int count = settlements.size();
    if (count > Codec.MOST_ITEMS || (count > 1 && body.length > Wire.MAX_REQUEST)) {
      return Stream.of(settlements.subList(0, count / 2), settlements.subList(count / 2, count))
          .flatMap(half -> settle(half).stream())
          .toList();
    } else if (body.length > Wire.MAX_REQUEST) {
      throw new Limits.Exceeded("what the job puts is over the limit of 16 MiB a request");
    }
    return link.call(
        Routes.SETTLE.reply(),
        link.post(Routes.SETTLE, BodyPublishers.ofByteArray(body)).timeout(Link.PROMPTLY));
  }
}
