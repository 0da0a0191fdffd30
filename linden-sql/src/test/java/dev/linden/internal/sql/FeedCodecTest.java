package dev.linden.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Event;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FeedCodecTest {

  private static final Change PUT =
      new Change(new UUID(7, -2), 3, 0, Event.PUT, 0, 9, 1, new Signature(1, 2, 3, 4), false);

  @Test
  void runOfLikeChangesTakesNoMoreRoomThanTwo() {
    List<Change> run = IntStream.range(0, FeedCodec.MAX_CHANGES).mapToObj(PUT::repeated).toList();

    byte[] body = FeedCodec.encode(run);

    assertThat(body.length).isLessThan(2 * FeedCodec.encode(List.of(PUT)).length);
    assertThat(FeedCodec.decode(body)).isEqualTo(run);
  }

  @Test
  void changesThatDifferInAnyOneFieldComeBackAsTheyWere() {
    Random random = new Random(1);
    List<Change> changes = new ArrayList<>();
    for (int n = 0; n < 20_000; n++) {
      int odd = random.nextInt(20);
      boolean put = n / 100 % 2 == 0;
      changes.add(
          new Change(
              new UUID(odd == 0 ? 1 : 0, odd == 1 ? -n : n),
              odd == 2 ? 1 : 0,
              odd == 3 ? 1 : 0,
              put ? Event.PUT : odd == 4 ? Event.DONE : Event.TAKEN,
              odd == 5 ? 1 : 0,
              odd == 6 ? 1 : 0,
              put && odd == 7 ? 1 : 0,
              put ? new Signature(0, 0, 0, odd == 8 ? 1 : 0) : null,
              odd == 9));
    }

    assertThat(FeedCodec.decode(FeedCodec.encode(changes))).isEqualTo(changes);
  }
}
