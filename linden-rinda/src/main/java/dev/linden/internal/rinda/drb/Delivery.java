package dev.linden.internal.rinda.drb;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.io.File;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The last reply on a connection, if it must not be lost. DRb acknowledges nothing, but TCP resets
 * a connection that is closed with bytes unread, or that is sent bytes after it was closed.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class Delivery {

  /** On Unix, a process resets its connection only by closing it with bytes unread. */
  private static final Duration DOUBT_ON_UNIX = Duration.ofSeconds(30);

  /**
   * Windows resets the connections of any process that is killed, and proxies and firewalls reset
   * them too. So a reset counts only if it is soon enough to have crossed the reply.
   */
  private static final Duration DOUBT_ELSEWHERE = Duration.ofSeconds(1);

  /** Time for the reset to come, if the reply crossed the caller's goodbye on the way. */
  private static final long RESET_MILLIS = 250;

  private final long doubt;
  private final LongSupplier nanoTime;
  private @Nullable Runnable ifLost;
  private long sentAt;

  Delivery(InetAddress caller, LongSupplier nanoTime) {
    boolean isUnix = caller.isLoopbackAddress() && File.separatorChar == '/';
    this.doubt = (isUnix ? DOUBT_ON_UNIX : DOUBT_ELSEWHERE).toNanos();
    this.nanoTime = nanoTime;
  }

  void begin(@Nullable Runnable action) {
    ifLost = action;
    sentAt = nanoTime.getAsLong();
  }

  /** The caller has shown that it read the reply. */
  void confirm() {
    ifLost = null;
  }

  /** The connection has broken after the whole reply went out. */
  void doubt() {
    if (nanoTime.getAsLong() - sentAt < doubt) {
      fail();
    }
  }

  void fail() {
    Runnable action = ifLost;
    ifLost = null;
    if (action != null) {
      action.run();
    }
  }

  /** The caller has closed its end. Only a write can tell whether a reset has followed. */
  void settleAndClose(Channel channel) {
    if (ifLost == null) {
      channel.close();
      return;
    }
    Runnable probe =
        () ->
            channel
                .pipeline()
                .firstContext() // Beneath TLS.
                .writeAndFlush(Unpooled.wrappedBuffer(new byte[1]))
                .addListener(
                    written -> {
                      if (!written.isSuccess()) {
                        doubt();
                      }
                      channel.close();
                    });
    channel.eventLoop().schedule(probe, RESET_MILLIS, TimeUnit.MILLISECONDS);
  }
}
