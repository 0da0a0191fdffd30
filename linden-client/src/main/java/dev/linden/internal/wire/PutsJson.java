package dev.linden.internal.wire;

import dev.linden.Put;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * The reply to a load, of any length: {@code {"ids": […], "duplicates": […]}}, in which the second
 * array, if there is one, has places in the first.
 */
public final class PutsJson implements Consumer<Put>, AutoCloseable {
  private final Spool ids = Spool.onDisk();
  private @Nullable Spool duplicates;
  private long count;

  public PutsJson() {
    ids.add(bytes("{\"ids\":["));
  }

  /** The same reply, for a put. */
  public static Message of(List<Put> puts) {
    List<Long> duplicates =
        LongStream.range(0, puts.size())
            .filter(i -> puts.get((int) i).duplicate())
            .boxed()
            .toList();
    return Terms.IDS
        .is(puts.stream().map(Put::id).toList())
        .with(Terms.DUPLICATES, duplicates.isEmpty() ? null : duplicates);
  }

  @Override
  public void accept(Put put) {
    ids.add(bytes((count == 0 ? "\"" : ",\"") + put.id() + "\""));
    if (put.duplicate() && duplicates == null) {
      duplicates = Spool.onDisk();
      duplicates.add(bytes("],\"duplicates\":[" + count));
    } else if (put.duplicate() && duplicates != null) {
      duplicates.add(bytes("," + count));
    }
    count++;
  }

  /** Ends the reply, and returns it. */
  public InputStream finish() {
    (duplicates == null ? ids : duplicates).add(bytes("]}\n"));
    return duplicates == null ? ids.open() : new SequenceInputStream(ids.open(), duplicates.open());
  }

  /** Tells of each put, and returns how many were no duplicates. It reads both arrays in step. */
  public static long read(Supplier<InputStream> reply, Consumer<Put> puts) {
    try (JsonParser ids = array(reply.get(), Terms.IDS.name());
        JsonParser places = array(reply.get(), Terms.DUPLICATES.name())) {
      long fresh = 0;
      places.nextToken();
      for (long place = 0; ids.nextToken() == JsonToken.VALUE_STRING; place++) {
        boolean duplicate =
            places.hasToken(JsonToken.VALUE_NUMBER_INT) && places.getLongValue() == place;
        if (duplicate) {
          places.nextToken();
        } else {
          fresh++;
        }
        puts.accept(new Put(Terms.AN_ID.read(ids), duplicate));
      }
      return fresh;
    }
  }

  /** A parser at the start of the array of that name, or at the end if there is none. */
  private static JsonParser array(InputStream reply, String name) {
    JsonParser in = Wire.parser(reply);
    in.nextToken();
    for (String field = in.nextName(); field != null; field = in.nextName()) {
      in.nextToken();
      if (field.equals(name)) {
        break;
      }
      in.skipChildren();
    }
    return in;
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  @Override
  public void close() {
    ids.close();
    if (duplicates != null) {
      duplicates.close();
    }
  }
}
