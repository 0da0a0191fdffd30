package dev.linden.internal.json;

import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/** A generator that is used again and again, since making one costs more than a short text. */
final class Pen {

  private static final int LONGEST_KEPT = 4096;

  /** Empty while someone writes with it, and after a write that broke off. */
  private static final AtomicReference<@Nullable Pen> IDLE = new AtomicReference<>();

  private final StringWriter text = new StringWriter();
  private final JsonGenerator out = Json.FACTORY.createGenerator(ObjectWriteContext.empty(), text);

  private Pen() {}

  /** The writer must write one whole value. */
  static String write(Consumer<JsonGenerator> writer) {
    Pen idle = IDLE.getAndSet(null);
    Pen pen = idle == null ? new Pen() : idle;

    writer.accept(pen.out);
    pen.out.flush();
    String json = pen.text.toString();
    if (json.length() <= LONGEST_KEPT) {
      pen.text.getBuffer().setLength(0);
      IDLE.set(pen);
    }
    return json;
  }
}
