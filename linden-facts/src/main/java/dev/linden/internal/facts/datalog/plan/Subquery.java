package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.function.Operator;
import dev.linden.internal.facts.datalog.memory.RowSet;
import dev.linden.internal.facts.datalog.syntax.ParsedQuery;
import dev.linden.internal.facts.source.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The function {@code q}. It remembers its answers, since many rows tend to ask the same. */
final class Subquery implements Operator.Body {

  private static final int SHARE_OF_MEMORY = 16;

  private final Execution execution;
  private final ParsedQuery query;
  private final int[] varying;
  private final RowSet asked;
  private final List<@Nullable Object> answers = new ArrayList<>();
  private long bytes;

  /**
   * @param varying the places of the inputs that are not constants
   */
  Subquery(Execution execution, ParsedQuery query, int[] varying) {
    this.execution = execution;
    this.query = query;
    this.varying = varying;
    this.asked = new RowSet(varying.length, execution.meter);
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] inputs) {
    int known = asked.find(inputs, varying);
    if (known >= 0) {
      return answers.get(known);
    }
    Object answer = execution.subquery(query, Arrays.asList(inputs));
    long size = Size.of(answer);
    if (varying.length > 0
        && asked.bytes() + bytes + size < execution.meter.memory() / SHARE_OF_MEMORY) {
      execution.meter.hold(size);
      bytes += size;
      asked.add(inputs, varying);
      answers.add(answer);
    }
    return answer;
  }
}
