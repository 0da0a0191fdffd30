package dev.linden.internal.server.mcp;

import dev.linden.facts.Transacted;
import dev.linden.internal.desk.Desk;
import dev.linden.internal.desk.Heading;
import dev.linden.internal.desk.Intake;
import dev.linden.internal.desk.Notation;
import dev.linden.internal.desk.Question;
import dev.linden.internal.json.ValueJson;
import dev.linden.internal.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** The tools that ask and tell facts. */
final class FactTools {
  private static final int USUAL_ROWS = 100;
  private static final int MOST_STREAMS = 40;
  private static final int MOST_IDS = 100;

  private FactTools() {}

  static CompletableFuture<String> query(Arguments arguments, Errand errand) {
    Question question = arguments.question().within(USUAL_ROWS);
    Caller caller = errand.caller();
    return errand.unlessAbandoned(
        caller.queries().run(question.size(), check -> answer(caller.desk(), question, check)));
  }

  private static String answer(Desk desk, Question question, Runnable check) {
    Page page = new Page();
    Heading heading = desk.query(question, Notation.JSON, page, check);
    return Answer.of(
        out -> {
          ValueJson.write(heading.columns(), out.writeName("columns"));
          out.writeArrayPropertyStart("rows");
          page.rows.forEach(out::writeRawValue);
          out.writeEndArray();
          ValueJson.write(heading.t(), out.writeName("t"));
          if (!heading.notes().isEmpty()) {
            ValueJson.write(heading.notes(), out.writeName("notes"));
          }
          if (page.room < 0) {
            out.writeStringProperty(
                "more", "The other rows are too large to show. Find fewer or smaller values.");
          } else if (heading.more()) {
            out.writeStringProperty(
                "more", "There are more rows. Narrow the query, aggregate, or raise the limit.");
          } else if (page.rows.isEmpty()) {
            out.writeStringProperty(
                "next",
                question.streams().isEmpty()
                    ? "No rows in the space. To ask about facts, name a stream in \"streams\": overview lists them."
                    : "No rows. Check the attributes, with [:find ?a :where [_ :db/ident ?a]], and the types: 42 is not \"42\".");
          }
        });
  }

  /** The first rows, as long as they fit. */
  private static final class Page implements Consumer<String> {
    private final List<String> rows = new ArrayList<>();
    private long room = Answer.ROOM;

    @Override
    public void accept(String row) {
      room -= row.length() + 1;
      if (room >= 0) {
        rows.add(row);
      }
    }
  }

  static String transact(Arguments arguments, Errand errand) {
    String stream =
        arguments.text("stream").orElseThrow(() -> Arguments.missing("stream", "its name"));
    String edn =
        arguments.text("edn").orElseThrow(() -> Arguments.missing("edn", "a vector, in a string"));
    Optional<String> id = arguments.text("id");
    Transacted done =
        Intake.admit(
            edn,
            changes ->
                errand.caller().desk().transact(stream, id.map(changes::id).orElse(changes)));
    return Answer.of(
        out -> {
          out.writeStringProperty("stream", stream).writeNumberProperty("t", done.t());
          out.writeObjectPropertyStart("ids");
          done.temporaryIds().entrySet().stream()
              .limit(MOST_IDS)
              .forEach(made -> out.writeNumberProperty(Text.brief(made.getKey()), made.getValue()));
          out.writeEndObject();
          if (done.isDuplicate()) {
            out.writeBooleanProperty("duplicate", true);
          }
        });
  }

  /** For the overview. */
  static void streams(Map<String, Long> positions, JsonGenerator out) {
    if (!positions.isEmpty()) {
      List<String> names = positions.keySet().stream().sorted().limit(MOST_STREAMS).toList();
      ValueJson.write(names, out.writeName("streams"));
      if (positions.size() > names.size()) {
        out.writeNumberProperty("moreStreams", positions.size() - names.size());
      }
    }
  }
}
