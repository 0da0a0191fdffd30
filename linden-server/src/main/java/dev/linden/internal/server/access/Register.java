package dev.linden.internal.server.access;

import dev.linden.Bytes;
import dev.linden.internal.json.Binding;
import dev.linden.internal.json.Fields;
import dev.linden.internal.store.Lane;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Store;
import dev.linden.internal.store.Unit;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The tokens of one space, as a log of issues and revocations. A token counts only if it is on
 * record here, so the signing key alone, read from a backup or a replica, makes none. Thread-safe.
 */
final class Register {

  private static final String LOG = "access/tokens";
  private static final int PAGE = 1000;

  /** How long what was read may be written on. Entries outlast it, so no number is won twice. */
  private static final long WINDOW = Micros.of(Duration.ofMinutes(1));

  /** A token, with the {@linkplain Jwt#digest digest} of its link for this space. */
  record Line(Token token, String digest) {}

  private final Store store;
  private final Map<String, Line> lines = new ConcurrentHashMap<>();

  /**
   * The narrowed tokens that were revoked, each until all that it can have come from has expired.
   */
  private final Map<String, Long> barred = new ConcurrentHashMap<>();

  private volatile long next;

  /** When every token so far, revoked or not, will have expired. */
  private long horizon;

  Register(Store store) {
    this.store = store;
  }

  /** As last read. It may have expired. */
  Optional<Line> find(String id) {
    return Optional.ofNullable(lines.get(id));
  }

  /** Whether a narrowed token was revoked, by its id or by its name. */
  boolean bars(Token root, Token narrowed) {
    return barred.containsKey(narrowed.id()) || barred.containsKey(bar(root, narrowed.name()));
  }

  /** What to {@link #revoke} for all the tokens of one name that come from a root. */
  static String bar(Token root, String name) {
    return root.id() + " " + name;
  }

  /** The live tokens, oldest first. */
  List<Token> tokens() {
    read();
    return lines.values().stream()
        .map(Line::token)
        .filter(token -> Micros.of(token.expires()) > store.now())
        .sorted(Comparator.comparing(Token::issuedAt).thenComparing(Token::id))
        .toList();
  }

  /** Catches up. It holds no lock while it waits for the store. */
  void read() {
    List<LogEntry> page;
    do {
      page = store.log(LOG, next, PAGE);
      if (!page.isEmpty()) {
        apply(page);
      }
    } while (page.size() == PAGE);
  }

  private synchronized void apply(List<LogEntry> page) {
    for (LogEntry entry : page) {
      if (entry.number() >= next) {
        Fields fields = Fields.read(entry.body());
        if (fields.is("revoked")) {
          if (lines.remove(fields.text("id")) == null) {
            barred.put(fields.text("id"), horizon);
          }
        } else {
          lines.put(fields.text("id"), new Line(Token.read(fields), fields.text("digest")));
          horizon = Math.max(horizon, fields.number("expires"));
        }
        next = entry.number() + 1;
      }
    }
    long now = store.now();
    lines.values().removeIf(line -> Micros.of(line.token().expires()) <= now);
    barred.values().removeIf(until -> until <= now);
  }

  void add(Token token, String digest) {
    Map<String, Object> fields = token.fields();
    fields.put("digest", digest);
    append(Bytes.of(Binding.write(fields).getBytes(StandardCharsets.UTF_8)));
  }

  void revoke(String id) {
    append(Fields.write("id", id, "revoked", true));
  }

  /** An entry whose outcome is unknown may be written twice, which changes nothing. */
  private void append(Bytes body) {
    Outcome outcome;
    do {
      long now = store.now();
      read();
      outcome = store.append(List.of(draft(body, now)), Lane.MAIN).get(0);
    } while (outcome != Outcome.WON);
    read();
  }

  /** The entries before it are pruned once all of their tokens have expired. */
  private synchronized Unit draft(Bytes body, long now) {
    return Unit.of(new LogEntry(LOG, next, body, Math.max(horizon, now + 2 * WINDOW), false))
        .within(0, now + WINDOW);
  }
}
