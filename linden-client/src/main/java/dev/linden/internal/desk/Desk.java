package dev.linden.internal.desk;

import dev.linden.facts.Changes;
import dev.linden.facts.Transacted;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a door brings a caller's questions and transactions. Thread-safe. */
public interface Desk {

  /** Those that the caller may read, by name. */
  List<StreamReport> streams();

  /** Appends under the caller's name. */
  Transacted transact(String stream, Changes changes);

  /**
   * Gives each row as one line. If it throws, the rows so far are no answer.
   *
   * @param check is run often while the query runs here, and throws to stop it
   */
  default Heading query(
      Question question, Notation notation, Consumer<String> rows, Runnable check) {
    return query(question, row -> rows.accept(notation.line(row)), check);
  }

  /** The same, with the rows as values. */
  Heading query(Question question, Consumer<List<@Nullable Object>> rows, Runnable check);

  /** Runs a program to its end, where the facts are. */
  Computation.Outcome run(Computation computation, Runnable check);

  /** The plan, with what each step is expected to cost. */
  String explain(Question question, Runnable check);

  /**
   * The last {@code t} of each matching stream at which it is not as {@code after} has it. It waits
   * for there to be one, and is empty if none came. Cancelling the future ends the wait.
   */
  CompletableFuture<Map<String, Long>> growth(
      List<StreamPattern> streams, Map<String, Long> after, Duration wait);
}
