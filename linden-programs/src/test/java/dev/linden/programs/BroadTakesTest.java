package dev.linden.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Claim;
import dev.linden.Take;
import dev.linden.TakeAll;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.programs.stored.Kinds;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BroadTakesTest extends Evaluating {

  /** While it waits, it has a part, and the value of a branch that it has yet to ask for. */
  private static final String WAITER =
      """
      (let [large (map inc (range 50000)) branch (eval 1)]
        (take [0])
        (+ (deref branch) (count large)))
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "{}",
        "{\"kind\": {\"$ne\": \"linden.result\"}}",
        "{\"program\": {\"$exists\": true}}"
      })
  void takeThatDoesNotAskForTheirKindLeavesProgramsAlone(String json) {
    Template broad = Template.parse(json);
    UUID program = run(WAITER);
    stop();
    UUID notBegun = space.eval("2");
    assertThat(unfinished()).isEqualTo(4);

    assertThat(space.take(Take.of(broad))).isEmpty();
    assertThat(space.consume(Take.of(broad))).isEmpty();
    assertThat(space.takeAll(TakeAll.of(broad))).isEmpty();

    space.put(Tuple.positional(0));
    drain();
    assertThat(List.of(value(program), value(notBegun))).containsExactly("50001", "2");
  }

  @Test
  void takeThatAlreadyWaitsGetsOnlyTheResult() {
    CompletableFuture<List<Claim>> taken = space.takeAsync(Take.of(Template.any()).waiting(LONG));
    run("(deref (eval 1))");
    assertThat(taken.join()).extracting(claim -> claim.tag("kind")).containsExactly(Kinds.RESULT);
  }

  @Test
  void takeThatAsksForTheKindGetsIt() {
    run("(take [0])");
    stop();
    assertThat(space.take(Take.of(Kinds.WAITERS))).hasSize(1);
  }
}
