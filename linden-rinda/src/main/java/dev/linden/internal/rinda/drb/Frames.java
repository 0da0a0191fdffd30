package dev.linden.internal.rinda.drb;

import dev.linden.internal.rinda.marshal.MalformedException;
import dev.linden.internal.rinda.marshal.MarshalReader;
import dev.linden.internal.rinda.marshal.MarshalWriter;
import dev.linden.internal.value.Limits;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * DRb's framing: a message is several frames, each a length and then a Marshal stream. An instance
 * gathers one connection's bytes into messages.
 */
final class Frames {

  /** Twice the limit of a tuple, whose Marshal can be longer than its JSON. */
  private static final int MAX_MESSAGE = 2 * Limits.MAX_BYTES;

  private static final int MAX_REPLY = 256 << 20;

  private static final int BYTES_PER_VALUE = 64;

  private final Budget budget;
  private ByteBuf unread = Unpooled.EMPTY_BUFFER;
  private List<@Nullable Object> frames = new ArrayList<>();
  private long length;

  /** Of the frames that have been read, until {@link #forget}. */
  private long weight;

  Frames(Budget budget) {
    this.budget = budget;
  }

  static ByteBuf of(Channel channel, Budget budget, List<@Nullable Object> values) {
    ByteBuf out = channel.alloc().ioBuffer(256, MAX_REPLY);
    try {
      for (Object value : values) {
        int start = out.writeInt(0).writerIndex();
        MarshalWriter.write(value, out);
        out.setInt(start - Integer.BYTES, out.writerIndex() - start);
      }
      budget.requireRoom(out.readableBytes(), out.readableBytes());
      return out;
    } catch (RuntimeException e) {
      out.release();
      throw e instanceof IndexOutOfBoundsException ? replyTooLarge() : e;
    }
  }

  private static IllegalArgumentException replyTooLarge() {
    return new IllegalArgumentException(
        "the reply is over the limit of " + (MAX_REPLY >> 20) + " MiB: use a narrower template");
  }

  /** Takes the bytes over. */
  void add(ByteBuf bytes) {
    int count = bytes.readableBytes();
    unread = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(bytes.alloc(), unread, bytes);
    spend(count);
    if (unread.readableBytes() > 2 * MAX_MESSAGE) {
      throw new MalformedException("calls come without waiting for their replies");
    }
  }

  /**
   * The next message, or null until all of it is here.
   *
   * @param isWhole says whether these frames are all
   */
  @Nullable List<@Nullable Object> next(Predicate<List<@Nullable Object>> isWhole) {
    while (readFrame()) {
      if (isWhole.test(frames)) {
        List<@Nullable Object> message = frames;
        frames = new ArrayList<>();
        length = 0;
        dropWhatWasRead();
        return message;
      }
    }
    return null;
  }

  private boolean readFrame() {
    if (unread.readableBytes() < Integer.BYTES + 2) {
      return false;
    }
    int start = unread.readerIndex() + Integer.BYTES;
    long size = unread.getUnsignedInt(unread.readerIndex());
    if (unread.getShort(start) != 0x0408) {
      throw new MalformedException("a frame does not hold Marshal 4.8");
    } else if (length + size > MAX_MESSAGE) {
      throw Limits.tooLarge();
    } else if (unread.readableBytes() < Integer.BYTES + size) {
      return false;
    }
    MarshalReader reader = new MarshalReader(unread.nioBuffer(start, (int) size));
    frames.add(reader.read());
    unread.readerIndex(start + (int) size);
    length += size;
    weight += Integer.BYTES + size + (long) BYTES_PER_VALUE * reader.count();
    spend((long) BYTES_PER_VALUE * reader.count());
    return true;
  }

  private void spend(long bytes) {
    budget.spend(bytes);
    budget.requireRoom(0, weight + unread.readableBytes());
  }

  private void dropWhatWasRead() {
    if (unread.isReadable()) {
      unread.discardSomeReadBytes();
    } else {
      unread.release();
      unread = Unpooled.EMPTY_BUFFER;
    }
  }

  /** Whether nothing of a further message has come. */
  boolean isEmpty() {
    return frames.isEmpty() && !unread.isReadable();
  }

  /** The last message is no longer held. */
  void forget() {
    budget.giveBack(weight);
    weight = 0;
  }

  void close() {
    forget();
    budget.giveBack(unread.readableBytes());
    unread.release();
    unread = Unpooled.EMPTY_BUFFER;
    frames = new ArrayList<>();
  }
}
