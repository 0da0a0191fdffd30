package dev.linden.internal.server.board;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.linden.internal.server.board.page.Frame;
import dev.linden.internal.server.board.page.Notice;
import dev.linden.internal.server.board.page.Reply;
import dev.linden.internal.server.board.view.Shown;
import io.javalin.http.Context;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Fills in templates. Each value is escaped, and a name that the model lacks is an error. */
final class Html {

  private static final Mustache.Compiler COMPILER =
      Mustache.compiler()
          .strictSections(true)
          .nullValue("")
          .emptyStringIsFalse(true)
          .zeroIsFalse(true)
          .withFormatter(Html::format)
          .withLoader(name -> new StringReader(source(name)));

  private static final Map<String, Template> TEMPLATES = new ConcurrentHashMap<>();

  private Html() {}

  /** A page that stands alone. */
  static void send(Context request, int status, String template, Object model) {
    Delivery.send(request, status, "text/html", template(template).execute(model));
  }

  /** A page of a space, in its frame. */
  static void send(Context request, Reply.Show page, Frame frame) {
    Mustache.Lambda content =
        (unused, out) -> template(page.template()).execute(page.model(), frame, out);
    Map<String, Object> outer =
        Map.of(
            "title",
            page.title(),
            "live",
            page.live(),
            "notice",
            Notice.in(request),
            "content",
            content);
    StringWriter html = new StringWriter();
    template("frame").execute(outer, frame, html);
    Delivery.send(request, page.status(), "text/html", html.toString());
  }

  /** A long is a count, and an int a coordinate. */
  private static String format(Object value) {
    if (value instanceof Long count) {
      return Shown.number(count);
    }
    return value instanceof Duration duration ? Shown.duration(duration) : value.toString();
  }

  private static Template template(String name) {
    return TEMPLATES.computeIfAbsent(name, unused -> COMPILER.compile(source(name)));
  }

  private static String source(String name) {
    return new String(Assets.resource("templates/" + name + ".html").orElseThrow(), UTF_8);
  }
}
