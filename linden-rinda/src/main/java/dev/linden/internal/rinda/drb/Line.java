package dev.linden.internal.rinda.drb;

import dev.linden.internal.rinda.marshal.MalformedException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A connection to a client's own server, which carries one call-back at a time. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class Line extends ChannelInboundHandlerAdapter {

  private final Channel channel;
  private final Budget budget;
  private final Frames frames;
  private CompletableFuture<@Nullable Object> pending = CompletableFuture.completedFuture(null);
  private @Nullable Future<?> idleness;

  Line(Channel channel, Budget budget) {
    this.channel = channel;
    this.budget = budget;
    this.frames = new Frames(budget);
  }

  void send(List<@Nullable Object> call, CompletableFuture<@Nullable Object> result) {
    pending = result;
    if (idleness != null) {
      idleness.cancel(false);
    }
    try {
      channel.writeAndFlush(Frames.of(channel, budget, call));
    } catch (RuntimeException e) {
      result.completeExceptionally(e);
    }
  }

  boolean isOpen() {
    return channel.isActive();
  }

  void closeAfter(Duration idle) {
    idleness = channel.eventLoop().schedule(this::close, idle.toNanos(), TimeUnit.NANOSECONDS);
  }

  void close() {
    channel.close();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    frames.add((ByteBuf) bytes);
    List<@Nullable Object> reply = frames.next(read -> read.size() == 2);
    if (pending.isDone() || (reply != null && !frames.isEmpty())) {
      throw new MalformedException("a reply came that nobody asked for");
    } else if (reply != null) {
      frames.forget();
      if (Boolean.TRUE.equals(reply.get(0))) {
        pending.complete(reply.get(1));
      } else {
        pending.completeExceptionally(new RubyException(reply.get(1)));
      }
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    close();
    fail(String.valueOf(cause.getMessage()));
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    frames.close();
    fail("the client closed the connection");
  }

  private void fail(String cause) {
    pending.completeExceptionally(
        new RubyException(RubyException.CONNECTION, "a call-back failed: " + cause));
  }
}
