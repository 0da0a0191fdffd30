package dev.linden.torture.history;

import dev.linden.Put;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call with its reply, if one came. */
public record Operation(Note.Call call, Note.@Nullable Reply reply) {

  /** An id, divided by this, is the number of its node. */
  public static final long IDS_PER_NODE = 1_000_000_000;

  public static final long NEVER = Long.MAX_VALUE;

  public long id() {
    return call.id();
  }

  public long node() {
    return call.id() / IDS_PER_NODE;
  }

  public Verb verb() {
    return call.verb();
  }

  /** Only for a read or take. */
  public Query query() {
    return Objects.requireNonNull(call.query());
  }

  public Outcome outcome() {
    return reply == null ? Outcome.UNKNOWN : reply.outcome();
  }

  public boolean ok() {
    return outcome() == Outcome.OK;
  }

  public long called() {
    return call.at();
  }

  /** The time by which it had taken whatever effect it has. */
  public long returned() {
    return reply == null || reply.outcome() == Outcome.UNKNOWN ? NEVER : reply.at();
  }

  public List<Found> found() {
    return reply == null ? List.of() : reply.found();
  }

  public List<Put> offered() {
    return reply == null ? List.of() : reply.offered();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d [%.6f, %s] %s%s%s%s%s: %s%s%s%s",
        id(),
        called() / 1e6,
        reply == null ? "no reply" : String.format(Locale.ROOT, "%.6f", reply.at() / 1e6),
        verb(),
        call.query() == null ? "" : " " + call.query(),
        listed(" ", call.claims()),
        listed(" putting ", call.puts()),
        call.enlisted() ? " in a JDBC transaction" : "",
        outcome(),
        listed(" ", found()),
        listed(" ", offered()),
        reply == null || reply.error() == null ? "" : " (" + reply.error() + ")");
  }

  private static String listed(String before, List<?> list) {
    int shown = Math.min(list.size(), 6);
    return list.isEmpty()
        ? ""
        : before
            + list.subList(0, shown)
            + (shown < list.size() ? " and " + (list.size() - shown) + " more" : "");
  }
}
