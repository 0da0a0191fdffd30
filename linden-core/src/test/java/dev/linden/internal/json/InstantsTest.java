package dev.linden.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class InstantsTest {

  @Test
  void textIsTheJdksBothWays() {
    Random random = new Random(5);
    for (int i = 0; i < 5_000; i++) {
      long second = random.nextLong() >> random.nextInt(10, 64);
      long unit = (long) Math.pow(10, random.nextInt(10));
      Instant instant = Instant.ofEpochSecond(second, random.nextInt(1_000_000_000) / unit * unit);

      assertThat(Instants.format(instant)).isEqualTo(instant.toString());
      assertThat(Instants.parse(instant.toString())).isEqualTo(instant);
    }
  }
}
