package dev.linden.internal.rinda.drb;

import dev.linden.internal.rinda.marshal.MalformedException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client's connection, which carries one call at a time. It holds no thread while that waits. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class Connection extends ChannelInboundHandlerAdapter {

  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

  private final Listener listener;
  private final Channel channel;
  private final InetAddress caller;
  private final String uri;
  private final Frames frames;
  private final Delivery delivery;

  /** From its arrival until its reply has gone out. */
  private @Nullable Call call;

  /** Closes a connection that is stuck in the middle of a message. */
  private @Nullable Future<?> deadline;

  private boolean isOver;

  Connection(Listener listener, SocketChannel channel, String uri) {
    this.listener = listener;
    this.channel = channel;
    this.caller = channel.remoteAddress().getAddress();
    this.uri = uri;
    this.delivery = new Delivery(caller, System::nanoTime);
    this.frames = new Frames(listener.budget);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    if (isOver) {
      ((ByteBuf) bytes).release();
      return;
    }
    if (call == null) {
      delivery.confirm();
    }
    try {
      frames.add((ByteBuf) bytes);
    } catch (RuntimeException e) {
      refuse(e);
    }
    serveNext();
  }

  private void serveNext() {
    if (call != null || isOver) {
      return;
    }
    try {
      List<@Nullable Object> message = frames.next(Call::isWhole);
      setDeadline(message == null && !frames.isEmpty());
      if (message != null) {
        serve(new Call(message, caller, uri));
      }
    } catch (RuntimeException e) {
      refuse(e);
    }
  }

  private void serve(Call next) {
    call = next;
    listener.setIdle(this, false);
    CompletableFuture.completedFuture(next)
        .thenCompose(given -> Methods.future(listener.objects.apply(given)))
        .whenComplete((result, failure) -> answer(next, result, failure));
  }

  private void answer(Call answered, @Nullable Object result, @Nullable Throwable failure) {
    delivery.begin(answered.ifLost());
    if (isOver) {
      delivery.fail();
      return;
    }
    ByteBuf reply;
    try {
      reply = failure == null ? reply(true, result) : reply(RubyException.of(failure));
    } catch (RuntimeException e) {
      delivery.fail();
      reply = reply(RubyException.of(e));
    }
    send(reply);
  }

  private ByteBuf reply(RubyException failure) {
    return failure.isBreak() ? reply(true, failure.exitValue()) : reply(false, failure.raised());
  }

  private ByteBuf reply(boolean succeeded, @Nullable Object result) {
    return Frames.of(channel, listener.budget, Arrays.asList(succeeded, result));
  }

  private void send(ByteBuf reply) {
    int size = reply.readableBytes();
    listener.budget.spend(size);
    ChannelFuture sent = channel.writeAndFlush(reply);
    setDeadline(!sent.isDone());
    sent.addListener(
        unused -> {
          listener.budget.giveBack(size);
          if (sent.isSuccess()) {
            awaitNext();
          } else {
            delivery.fail();
            close();
          }
        });
  }

  private void awaitNext() {
    call = null;
    frames.forget();
    setDeadline(false);
    listener.setIdle(this, !isOver);
    if (!frames.isEmpty()) {
      channel.eventLoop().execute(this::serveNext);
    }
  }

  /** Input that is well-formed but over a limit is told so, while the rest of it is dropped. */
  private void refuse(RuntimeException cause) {
    LOG.debug("closing the connection from {}", caller, cause);
    boolean explains = call == null && !(cause instanceof MalformedException);
    end();
    if (explains) {
      channel
          .writeAndFlush(reply(RubyException.of(cause)))
          .addListener(unused -> ((SocketChannel) channel).shutdownOutput());
      setDeadline(true);
    } else {
      close();
    }
  }

  private void setDeadline(boolean isWanted) {
    if (isWanted && deadline == null) {
      long nanos = listener.patience.toNanos();
      deadline = channel.eventLoop().schedule(this::close, nanos, TimeUnit.NANOSECONDS);
    } else if (!isWanted && deadline != null) {
      deadline.cancel(false);
      deadline = null;
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof SslCloseCompletionEvent closed && closed.isSuccess()) {
      close(); // TLS answers a goodbye, and so would cause a reset of its own.
    } else if (event instanceof ChannelInputShutdownEvent && channel.isActive()) {
      end();
      delivery.settleAndClose(channel);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    LOG.debug("the connection from {} broke", caller, cause);
    delivery.doubt();
    close();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    end();
    setDeadline(false);
    listener.closed(this);
  }

  private void end() {
    if (!isOver) {
      isOver = true;
      frames.close();
      listener.setIdle(this, false);
      if (call != null) {
        call.hangUp();
      }
    }
  }

  void close() {
    if (call == null) {
      delivery.confirm();
    }
    end();
    channel.close();
  }
}
