package dev.linden.facts;

import dev.linden.internal.facts.datalog.plan.Result;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a query found. Immutable. Without {@code :order-by}, the order of its rows means nothing.
 */
public final class Answer {

  private final Query query;
  private final Result result;
  private final long steps;
  private final List<String> notes;

  Answer(Query query, Result result, long steps, List<String> notes) {
    this.notes = List.copyOf(notes);
    this.query = query;
    this.result = result;
    this.steps = steps;
  }

  /** See {@link Query#columns}. */
  public List<String> columns() {
    return query.columns();
  }

  /** See {@link Query#keys}. */
  public List<Object> keys() {
    return query.keys();
  }

  /** One list for each row, whatever the form of {@code :find}. */
  public List<List<@Nullable Object>> rows() {
    return result.rows();
  }

  /**
   * The rows in the form of {@code :find}: a list of rows, a list of values for {@code [?x ...]},
   * one row for {@code [?x ?y]}, or one value for {@code ?x .}. The last two are null if nothing
   * was found. With {@code :keys}, a row is a map.
   */
  public @Nullable Object value() {
    return result.value();
  }

  /** The work that it took, in datoms read and rows made. It does not depend on the machine. */
  public long steps() {
    return steps;
  }

  /** A line for each attribute that the query names and its source has never had. */
  public List<String> notes() {
    return notes;
  }

  /** The {@link #value} in EDN. */
  @Override
  public String toString() {
    return Edn.print(value());
  }
}
