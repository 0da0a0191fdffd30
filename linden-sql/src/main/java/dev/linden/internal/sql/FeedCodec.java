package dev.linden.internal.sql;

import dev.linden.Event;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Signature;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * The body of a feed row: a run of changes, big-endian. Each is the tuple's id (16 bytes), the
 * event's code (1), flags (1), the slot (4) and the step's number (4); then {@code due} (8) and
 * {@code expires} (8), where they are flagged; then, for a put, its priority (4) and signature
 * (32).
 */
public final class FeedCodec {

  /** A commit with more changes than this writes several rows. */
  public static final int MAX_CHANGES = 4096;

  private static final int HAS_DUE = 1;
  private static final int HAS_EXPIRES = 2;
  private static final int CARRIED = 4;
  private static final int MAX_CHANGE_BYTES = 78;

  private FeedCodec() {}

  public static byte[] encode(List<Change> changes) {
    ByteBuffer out = ByteBuffer.allocate(changes.size() * MAX_CHANGE_BYTES);
    for (Change change : changes) {
      out.putLong(change.tuple().getMostSignificantBits());
      out.putLong(change.tuple().getLeastSignificantBits());
      out.put((byte) change.event().code());
      out.put(
          (byte)
              ((change.due() != 0 ? HAS_DUE : 0)
                  | (change.expires() != 0 ? HAS_EXPIRES : 0)
                  | (change.carried() ? CARRIED : 0)));
      out.putInt(change.slot());
      out.putInt(change.number());
      if (change.due() != 0) {
        out.putLong(change.due());
      }
      if (change.expires() != 0) {
        out.putLong(change.expires());
      }
      if (change.event() == Event.PUT) {
        Signature bits = Objects.requireNonNull(change.signature());
        out.putInt(change.priority());
        out.putLong(bits.s0()).putLong(bits.s1()).putLong(bits.s2()).putLong(bits.s3());
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  public static List<Change> decode(byte[] body) {
    List<Change> changes = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(body);
    while (in.hasRemaining()) {
      UUID tuple = new UUID(in.getLong(), in.getLong());
      Event event = Event.ofCode(in.get());
      int flags = in.get();
      int slot = in.getInt();
      int number = in.getInt();
      long due = (flags & HAS_DUE) != 0 ? in.getLong() : 0;
      long expires = (flags & HAS_EXPIRES) != 0 ? in.getLong() : 0;
      int priority = event == Event.PUT ? in.getInt() : 0;
      Signature signature =
          event == Event.PUT
              ? new Signature(in.getLong(), in.getLong(), in.getLong(), in.getLong())
              : null;
      changes.add(
          new Change(
              tuple,
              slot,
              number,
              event,
              due,
              expires,
              priority,
              signature,
              (flags & CARRIED) != 0));
    }
    return changes;
  }
}
