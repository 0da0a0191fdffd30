package dev.linden.internal.board;

import dev.linden.Announcement;
import dev.linden.Presence;
import dev.linden.StoreException;
import dev.linden.Template;
import dev.linden.internal.json.Fields;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.thread.Outage;
import dev.linden.internal.value.Limits;
import dev.linden.internal.write.Committer;
import java.time.Duration;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Which workers there are. A node that has any lists them all in a heartbeat every few seconds, and
 * whenever one comes or goes. Thread-safe.
 */
public final class Roster {

  private static final long BEAT = Micros.of(Duration.ofSeconds(3));
  private static final long SILENCE = Micros.of(Duration.ofSeconds(10));

  private static final Logger LOG = LoggerFactory.getLogger(Roster.class);

  /** A worker, for one template, and the time for which it is known to be there. */
  public record Member(
      String name, Template template, int rank, String node, long since, long until) {

    Member lasting(long until) {
      return new Member(name, template, rank, node, since, until);
    }
  }

  private final Store store;
  private final Ledger ledger;
  private final String node = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  private final Loop loop = new Loop("linden-heartbeat", this::beatOrWait);
  private final Outage outage = new Outage("announcing workers");
  private final List<Member> own = new CopyOnWriteArrayList<>();
  private final Map<String, List<Member>> others = new ConcurrentHashMap<>();
  private volatile long lastBeat;

  public Roster(Store store, Committer committer) {
    this.store = store;
    this.ledger = new Ledger("workers", store, committer, true, this::apply);
  }

  public Ledger ledger() {
    return ledger;
  }

  public Announcement announce(String name, Template template, int rank) {
    Limits.name(name);
    Member member = new Member(name, template, rank, node, store.now(), Long.MAX_VALUE);
    own.add(member);
    try {
      beat();
    } catch (RuntimeException e) {
      own.remove(member);
      throw e;
    }
    loop.start();
    AtomicBoolean open = new AtomicBoolean(true);
    return () -> {
      if (open.getAndSet(false) && own.remove(member)) {
        sayGoodbye();
      }
    };
  }

  /** All that this node has heard of lately, live or not, without reading further. */
  public List<Member> members() {
    return Stream.concat(own.stream(), others.values().stream().flatMap(List::stream)).toList();
  }

  /** Those of them that are live. */
  public List<Member> live(long now) {
    return members().stream().filter(member -> member.until > now).toList();
  }

  public List<Presence> workers() {
    ledger.read();
    return live(store.now()).stream()
        .sorted(
            Comparator.comparingInt(Member::rank)
                .thenComparing(Member::name)
                .thenComparing(Member::since))
        .map(
            member ->
                new Presence(
                    member.name,
                    member.template,
                    member.rank,
                    member.node,
                    Micros.toInstant(member.since),
                    Micros.toInstant(member.node.equals(node) ? lastBeat : member.until - SILENCE)))
        .toList();
  }

  /** Sends a heartbeat if one is due. */
  public void keepAlive() {
    if (!own.isEmpty() && store.now() - lastBeat >= BEAT) {
      beat();
    }
  }

  private long beatOrWait() {
    try {
      keepAlive();
      outage.succeeded();
      return TimeUnit.MILLISECONDS.toNanos(250);
    } catch (StoreException e) {
      return outage.failed(e);
    }
  }

  private void beat() {
    ledger.append(
        () -> {
          lastBeat = store.now();
          List<Map<String, Object>> workers =
              own.stream()
                  .map(
                      member ->
                          Map.<String, Object>of(
                              "name",
                              member.name,
                              "template",
                              member.template.toString(),
                              "rank",
                              member.rank,
                              "since",
                              member.since))
                  .toList();
          return Fields.write("node", node, "at", lastBeat, "workers", workers);
        });
  }

  private void sayGoodbye() {
    try {
      beat();
    } catch (StoreException | IllegalStateException e) {
      LOG.debug("the others will notice the silence", e);
    }
  }

  private void apply(Fields beat) {
    String from = beat.text("node");
    long at = beat.number("at");
    others
        .values()
        .removeIf(members -> members.stream().allMatch(member -> member.until + Ledger.KEPT < at));
    if (!from.equals(node)) {
      others.put(
          from,
          beat.list("workers").stream()
              .map(
                  worker ->
                      new Member(
                          worker.text("name"),
                          Template.parse(worker.text("template")),
                          (int) worker.number("rank"),
                          from,
                          worker.number("since"),
                          at + SILENCE))
              .toList());
    }
  }

  public void close() {
    loop.stop();
    if (!own.isEmpty()) {
      own.clear();
      sayGoodbye();
    }
  }
}
