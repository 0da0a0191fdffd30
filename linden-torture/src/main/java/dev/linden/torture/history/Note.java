package dev.linden.torture.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.linden.Event;
import dev.linden.Put;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a journal. Times are those of {@link Journal#now}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "note")
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public sealed interface Note {

  /**
   * An operation is about to be made.
   *
   * @param claims those that it settles
   * @param enlisted whether it is in a JDBC transaction, which also writes a {@link Row}
   */
  record Call(
      long id,
      long at,
      Verb verb,
      @Nullable Query query,
      List<Held> claims,
      List<Item> puts,
      boolean enlisted)
      implements Note {

    public Call {
      claims = compact(claims);
      puts = compact(puts);
    }
  }

  /**
   * The operation with that id has returned or thrown.
   *
   * @param offered for a put of keyed tuples, what became of each
   */
  record Reply(
      long id,
      long at,
      Outcome outcome,
      List<Found> found,
      List<Put> offered,
      @Nullable String error)
      implements Note {

    public Reply {
      found = compact(found);
      offered = compact(offered);
    }
  }

  /**
   * A step of the store's audit, copied before its slot was recycled.
   *
   * @param by the id of the take behind it; 0 for a put, a worker or a transaction
   * @param at the database's time
   */
  record Audited(long name, int number, Event event, long by, long at) implements Note {}

  /** The audit may lack steps from this stretch of time. */
  record Gap(long from, long to) implements Note {}

  /** At the end, the user's table held the row of this operation. */
  record Row(long operation) implements Note {}

  /** At the end, this tuple was unfinished. */
  record Leftover(long name, String why) implements Note {}

  /** The submission of a {@link Relay} program has returned. */
  record Submitted(long run) implements Note {}

  /** At the end, a program had left this behind. */
  record Trace(long run, String what) implements Note {}

  /** A node took this long to open the space and read from it. */
  record Start(int node, long at, long micros) implements Note {}

  /** A node ended of its own accord. */
  record Exit(int node, long at, int status) implements Note {}

  /** Something that no fault excuses, such as an exception that the API does not promise. */
  record Surprise(long at, String what) implements Note {}

  /** A fault was injected, and has healed. */
  record Injection(String fault, long from, long to, String detail) implements Note {}

  /** An empty list is left out of the line, and so is read as null. */
  private static <T> List<T> compact(@Nullable List<T> list) {
    return list == null ? List.of() : List.copyOf(list);
  }
}
