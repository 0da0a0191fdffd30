package dev.linden.internal.client;

import dev.linden.Bytes;
import dev.linden.Space;
import dev.linden.facts.Hash;
import dev.linden.facts.SigningKey;
import dev.linden.facts.StreamFeed;
import dev.linden.internal.desk.OwnFacts;
import dev.linden.internal.desk.StreamPattern;
import dev.linden.internal.facts.stream.Chain;
import dev.linden.internal.facts.stream.Commit;
import dev.linden.internal.facts.stream.Home;
import dev.linden.internal.facts.transact.Request;
import dev.linden.internal.thread.Threads;
import dev.linden.internal.wire.FactReports;
import dev.linden.internal.wire.FactRoutes;
import dev.linden.internal.wire.FactTerms;
import dev.linden.internal.wire.Message;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Streams on a server. It transacts; queries run here, and fetch the segments that they touch. */
public final class HttpHome implements Home {
  private static final List<StreamPattern> EVERY =
      List.of(StreamPattern.ALL, new StreamPattern(OwnFacts.RESERVED, true));

  /** Opens the facts of an {@link HttpSpace}. */
  public static final class Provider implements Home.Provider {
    @Override
    public Optional<Home> open(Space space) {
      return space instanceof HttpSpace remote
          ? Optional.of(new HttpHome(remote.link()))
          : Optional.empty();
    }
  }

  private final Link link;
  private final HttpStreams streams;
  private final SortedMap<String, Long> heard = new TreeMap<>();
  private final Set<String> untold = new HashSet<>();

  private HttpHome(Link link) {
    this.link = link;
    this.streams = new HttpStreams(link);
  }

  @Override
  public synchronized List<String> names() {
    hear();
    return List.copyOf(heard.keySet());
  }

  @Override
  public synchronized Optional<Predicate<String>> grown() {
    hear();
    Set<String> grown = Set.copyOf(untold);
    untold.clear();
    return grown.isEmpty() ? Optional.empty() : Optional.of(grown::contains);
  }

  private void hear() {
    Map<String, Long> grown =
        link.outage.rideOut(() -> Threads.join(streams.growth(EVERY, heard, Duration.ZERO)));
    heard.putAll(grown);
    untold.addAll(grown.keySet());
  }

  @Override
  public StreamFeed feed(String stream) {
    return streams.feed(stream);
  }

  /** One that could not be told from a repeat gets an id, since a broken request is sent again. */
  @Override
  public Commit transact(Chain chain, Request request, @Nullable SigningKey key) {
    if (key != null) {
      throw onTheStore("signs with its own key");
    }
    Message message =
        FactTerms.STREAM
            .is(chain.name)
            .with(FactTerms.EDN, request.edn())
            .with(
                FactTerms.ID, request.isRepeatable() ? request.id() : UUID.randomUUID().toString())
            .with(FactTerms.T, request.at() == 0 ? null : request.at());
    Commit commit = FactReports.commit(link.callAtLength(FactRoutes.TRANSACT, message));
    return request.isRepeatable()
        ? commit
        : new Commit(commit.t(), commit.instant(), commit.hash(), commit.temporaryIds(), false);
  }

  @Override
  public long replicate(Chain chain, StreamFeed feed, @Nullable Bytes key) {
    throw onTheStore("takes no copies from a caller");
  }

  @Override
  public Hash publish(Chain chain) {
    throw onTheStore("publishes by itself");
  }

  private static IllegalArgumentException onTheStore(String reason) {
    return new IllegalArgumentException("a server " + reason + ": open the space on its store");
  }

  @Override
  public Duration pollInterval() {
    return Duration.ofMillis(250);
  }

  @Override
  public void close() {}
}
