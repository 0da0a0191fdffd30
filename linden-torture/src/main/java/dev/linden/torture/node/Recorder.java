package dev.linden.torture.node;

import dev.linden.ClaimLostException;
import dev.linden.Put;
import dev.linden.Space;
import dev.linden.StoreException;
import dev.linden.torture.history.Found;
import dev.linden.torture.history.Held;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Journal;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Outcome;
import dev.linden.torture.history.Query;
import dev.linden.torture.history.Verb;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes operations, and writes each one's call and outcome to the journal. Thread-safe. */
public final class Recorder {

  private final Journal journal;
  private final AtomicLong ids;
  private final AtomicLong calls = new AtomicLong();

  public Recorder(Journal journal, int node) {
    this.journal = journal;
    this.ids = new AtomicLong(node * Operation.IDS_PER_NODE);
  }

  /** For an operation or a tuple. */
  public long nextId() {
    return ids.incrementAndGet();
  }

  long now() {
    return journal.now();
  }

  long calls() {
    return calls.get();
  }

  public void put(Space space, List<Item> items) {
    Pending put = writing(Verb.PUT, List.of(), items, false);
    put.attempt(() -> put.offered(space.offer(Item.tuples(items))));
  }

  Pending searching(Verb verb, Query query) {
    return searching(verb, query, now());
  }

  Pending searching(Verb verb, Query query, long since) {
    return new Pending(new Note.Call(nextId(), since, verb, query, List.of(), List.of(), false));
  }

  Pending writing(Verb verb, List<Held> claims, List<Item> puts, boolean enlisted) {
    return new Pending(new Note.Call(nextId(), now(), verb, null, claims, puts, enlisted));
  }

  /** Takes note of a failure, unless it is one that an outage explains. */
  void inspect(Exception failure) {
    if (!(failure instanceof SQLException
        || failure instanceof ClaimLostException
        || (failure instanceof StoreException store && store.isPassing()))) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      journal.write(new Note.Surprise(now(), trace.toString()));
    }
  }

  /** An operation whose call is on record. It is answered once. */
  final class Pending {

    private final Note.Call call;
    private boolean ok;

    private Pending(Note.Call call) {
      this.call = call;
      journal.write(call);
      calls.incrementAndGet();
    }

    long id() {
      return call.id();
    }

    /**
     * Runs an action that ends by answering, and answers if it throws. Returns whether it is OK.
     */
    boolean attempt(Runnable action) {
      try {
        action.run();
      } catch (ClaimLostException e) {
        answer(Outcome.REFUSED);
      } catch (RuntimeException e) {
        failed(Outcome.UNKNOWN, e);
      }
      return ok;
    }

    /** Runs an action that has no result. Returns whether it is OK. */
    boolean run(Runnable action) {
      return attempt(
          () -> {
            action.run();
            answer(Outcome.OK);
          });
    }

    void answer(Outcome outcome) {
      reply(outcome, List.of(), List.of(), null);
    }

    void found(List<Found> found) {
      reply(Outcome.OK, found, List.of(), null);
    }

    void offered(List<Put> puts) {
      boolean keyed = call.puts().stream().anyMatch(item -> item.kind() == Kind.KEYED);
      reply(Outcome.OK, List.of(), keyed ? puts : List.of(), null);
    }

    void failed(Outcome outcome, Exception failure) {
      inspect(failure);
      reply(outcome, List.of(), List.of(), failure.getMessage());
    }

    private void reply(
        Outcome outcome, List<Found> found, List<Put> offered, @Nullable String error) {
      ok = outcome == Outcome.OK;
      journal.write(new Note.Reply(call.id(), now(), outcome, found, offered, error));
    }
  }
}
