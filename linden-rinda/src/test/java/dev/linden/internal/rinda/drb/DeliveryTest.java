package dev.linden.internal.rinda.drb;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.util.NetUtil;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class DeliveryTest {

  @ParameterizedTest
  @CsvSource({
    "10.0.0.7, 999, true",
    "10.0.0.7, 1000, false",
    "127.0.0.1, 29999, true",
    "127.0.0.1, 30000, false"
  })
  void resetMeansAnUnreadReplyOnlyWhileNothingElseIsAsLikely(
      String caller, long millis, boolean isLost) {
    AtomicLong now = new AtomicLong();
    AtomicBoolean lost = new AtomicBoolean();
    Delivery delivery =
        new Delivery(NetUtil.createInetAddressFromIpAddressString(caller), now::get);

    delivery.begin(() -> lost.set(true));
    now.set(Duration.ofMillis(millis).toNanos());
    delivery.doubt();

    assertThat(lost.get()).isEqualTo(isLost);
  }
}
