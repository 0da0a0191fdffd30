package dev.linden.internal.rinda.drb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linden.internal.rinda.marshal.MarshalWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import org.junit.jupiter.api.Test;

class FramesTest {

  private static ByteBuf frame(int length) {
    byte[] stream = MarshalWriter.write("x".repeat(length));
    return Unpooled.buffer().writeInt(stream.length).writeBytes(stream);
  }

  @Test
  void largeMessagesShareOneBudgetAndSmallOnesAlwaysPass() {
    Budget budget = new Budget(150_000);
    Frames first = new Frames(budget);
    Frames second = new Frames(budget);
    first.add(frame(100_000));
    assertThat(first.next(frames -> true)).hasSize(1);

    assertThatThrownBy(() -> second.add(frame(100_000)))
        .hasMessageContaining("too many large calls");
    Frames small = new Frames(budget);
    small.add(frame(100));
    assertThat(small.next(frames -> true)).hasSize(1);

    List.of(first, second, small).forEach(Frames::close);
    budget.requireRoom(150_000, 150_000);
    assertThatThrownBy(() -> budget.requireRoom(150_001, 150_001))
        .isInstanceOf(RubyException.class);
  }
}
