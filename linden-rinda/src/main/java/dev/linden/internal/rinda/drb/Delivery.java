package dev.linden.internal.rinda.drb;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The last reply on a connection, if it must not be lost. DRb acknowledges nothing, but TCP resets
 * a connection that is closed with bytes unread, or that is sent bytes after it was closed.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class Delivery {

  /**
   * After this, a reset more likely comes from a firewall or a reboot than from an unread reply.
   */
  private static final long DOUBT = TimeUnit.SECONDS.toNanos(30);

  /** Time for the reset to come, if the reply crossed the caller's goodbye on the way. */
  private static final long RESET_MILLIS = 250;

  private @Nullable Runnable ifLost;
  private long sentAt;

  void begin(@Nullable Runnable action) {
    ifLost = action;
    sentAt = System.nanoTime();
  }

  /** The caller has shown that it read the reply. */
  void confirm() {
    ifLost = null;
  }

  /** The connection has broken after the whole reply went out. */
  void doubt() {
    if (System.nanoTime() - sentAt < DOUBT) {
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
