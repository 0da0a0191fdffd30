package dev.linden.internal.desk;

import dev.linden.Space;
import dev.linden.Watch;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Facts;
import dev.linden.facts.Merge;
import dev.linden.facts.StreamFeed;
import dev.linden.facts.Transacted;
import dev.linden.internal.facts.stream.Chains;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The facts for a caller who has their store, and so needs no grant. */
public final class OwnFacts implements FactView {
  /** How the names begin of the streams that Linden itself writes. */
  public static final String RESERVED = "linden.";

  private final Facts facts;
  private final @Nullable Space space;
  private final String caller;
  private final Predicate<String> listed;

  public OwnFacts(Facts facts, @Nullable Space space, String caller) {
    this(facts, space, caller, stream -> true);
  }

  /** One whose listings, patterns and advice know only of some streams. */
  public OwnFacts(Facts facts, @Nullable Space space, String caller, Predicate<String> listed) {
    this.facts = facts;
    this.space = space;
    this.caller = caller;
    this.listed = listed;
  }

  @Override
  public List<StreamReport> streams() {
    Map<String, Following> followed = followed();
    Set<String> names = new TreeSet<>(facts.streams());
    names.addAll(followed.keySet());
    return names.stream()
        .filter(listed)
        .map(name -> StreamReport.of(facts.stream(name), followed.get(name)))
        .toList();
  }

  @Override
  public Map<String, Following> followed() {
    Map<String, Following> followed = new Ledger(facts).read();
    followed.keySet().removeIf(listed.negate());
    return followed;
  }

  @Override
  public Database database(String stream) {
    Database database = facts.stream(stream).database();
    if (database.t() == 0) {
      throw NoStreamException.among(stream, names());
    }
    return database;
  }

  @Override
  public Database merged(StreamPattern streams) {
    Merge merge = merge(List.of(streams));
    Database database = merge.database();
    if (database.t() == 0) {
      throw NoStreamException.among(streams.toString(), names());
    }
    return database;
  }

  private List<String> names() {
    return facts.streams().stream().filter(listed).toList();
  }

  private Merge merge(List<StreamPattern> streams) {
    return facts.merge(
        listed.and(name -> streams.stream().anyMatch(pattern -> pattern.matches(name))));
  }

  @Override
  public Optional<Space> space() {
    return Optional.ofNullable(space);
  }

  @Override
  public StreamFeed feed(String stream) {
    return facts.stream(stream).feed();
  }

  @Override
  public Transacted transact(String stream, Changes changes) {
    return facts.stream(writable(stream)).transact(changes.by(caller));
  }

  /** Gives the name back, if a caller may give it to a stream. */
  public static String writable(String stream) {
    Chains.checkName(stream);
    if (stream.startsWith(RESERVED)) {
      throw new IllegalArgumentException(
          "only Linden writes streams whose names begin with " + RESERVED + " Choose another name");
    }
    return stream;
  }

  @Override
  public CompletableFuture<Map<String, Long>> growth(
      List<StreamPattern> streams, Map<String, Long> after, Duration wait) {
    Merge merge = merge(streams);
    Supplier<Map<String, Long>> look =
        () -> {
          Map<String, Long> grown = new TreeMap<>(merge.positions());
          grown.entrySet().removeIf(now -> now.getValue().equals(after.get(now.getKey())));
          return grown;
        };
    if (wait.isZero()) {
      return CompletableFuture.completedFuture(look.get());
    }
    CompletableFuture<Map<String, Long>> growth = new CompletableFuture<>();
    Watch watch =
        merge.watch(
            database -> look.get(),
            grown -> {
              if (!grown.isEmpty()) {
                growth.complete(grown);
              }
            });
    var unused = growth.whenComplete((grown, failure) -> watch.close());
    return growth.completeOnTimeout(Map.of(), wait.toMillis(), TimeUnit.MILLISECONDS);
  }
}
