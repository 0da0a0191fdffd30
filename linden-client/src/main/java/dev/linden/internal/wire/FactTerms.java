package dev.linden.internal.wire;

import dev.linden.Bytes;
import dev.linden.facts.Edn;
import dev.linden.facts.Hash;
import dev.linden.internal.desk.Heading;
import dev.linden.internal.desk.Moment;
import dev.linden.internal.desk.Notation;
import dev.linden.internal.desk.Pick;
import dev.linden.internal.desk.Question;
import dev.linden.internal.desk.StreamPattern;
import dev.linden.internal.json.ValueJson;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of requests and replies about facts. */
public final class FactTerms {
  private static final String EXACT = "$edn";

  /** A JSON value, or {@code {"$edn": TEXT}} for any other. It is in a list, as it may be null. */
  private static final Codec<List<@Nullable Object>> ARGUMENT =
      new Codec<>(
          in -> Collections.singletonList(exact(ValueJson.readTags(in))),
          (value, out) -> ValueJson.write(Map.of(EXACT, Edn.print(value.get(0))), out));

  private static final Codec<Moment> MOMENT =
      new Codec<>(
          in -> Moment.parse(in.getString()), (moment, out) -> out.writeString(moment.toString()));
  private static final Codec<Map<String, Long>> NUMBERS = Codec.COUNT.map(name -> name);
  private static final Codec<Bytes> BYTES = Codec.text(Bytes::valueOf);

  public static final Field<String> STREAM = new Field<>("stream", Codec.TEXT);
  public static final Field<String> EDN = new Field<>("edn", Codec.TEXT);
  public static final Field<String> ID = new Field<>("id", Codec.TEXT);
  public static final Field<Long> T = new Field<>("t", Codec.COUNT);
  public static final Field<Hash> HASH = new Field<>("hash", Codec.text(Hash::parse));
  public static final Field<List<Bytes>> ENTRIES = new Field<>("entries", BYTES.list());
  public static final Field<List<StreamPattern>> PATTERNS =
      new Field<>("streams", Codec.text(StreamPattern::parse).list());
  public static final Field<Map<String, Long>> AFTER = new Field<>("after", NUMBERS);
  public static final Field<Map<String, Long>> POSITIONS = new Field<>("t", NUMBERS);
  public static final Field<Notation> NOTATION =
      new Field<>("notation", Codec.word(Notation.class));

  private static final Field<String> QUERY = new Field<>("query", Codec.TEXT);
  private static final Field<List<Pick>> PICKS =
      new Field<>("streams", Codec.text(Pick::parse).list());
  private static final Field<List<List<@Nullable Object>>> ARGUMENTS =
      new Field<>("args", ARGUMENT.list());
  private static final Field<Moment> AS_OF = new Field<>("asOf", MOMENT);
  private static final Field<Moment> SINCE = new Field<>("since", MOMENT);
  private static final Field<Boolean> HISTORY = new Field<>("history", Codec.TRUTH);
  private static final Field<Long> LIMIT = new Field<>("limit", Codec.COUNT);
  private static final Field<Duration> TIMEOUT = new Field<>("timeout", Terms.DURATION);

  public static final List<Field<?>> QUESTION =
      List.of(QUERY, PICKS, ARGUMENTS, AS_OF, SINCE, HISTORY, LIMIT, TIMEOUT);

  private static final Field<List<String>> COLUMNS = new Field<>("columns", Codec.TEXT.list());
  private static final Field<Boolean> MORE = new Field<>("more", Codec.TRUTH);

  private static final Field<List<String>> NOTES = new Field<>("notes", Codec.TEXT.list());

  public static final Codec<Heading> HEADING =
      Message.open(COLUMNS, POSITIONS, MORE, NOTES)
          .as(
              message ->
                  new Heading(
                      message.get(COLUMNS),
                      message.get(POSITIONS),
                      message.get(MORE),
                      message.get(NOTES, List.of())),
              heading ->
                  COLUMNS
                      .is(heading.columns())
                      .with(POSITIONS, heading.t())
                      .with(MORE, heading.more())
                      .with(NOTES, heading.notes().isEmpty() ? null : heading.notes()));

  private FactTerms() {}

  private static @Nullable Object exact(@Nullable Object value) {
    return value instanceof Map<?, ?> map && map.size() == 1 && map.get(EXACT) instanceof String edn
        ? Edn.read(edn)
        : value;
  }

  public static Question question(Message message) {
    Long limit = message.find(LIMIT);
    return new Question(
        message.get(QUERY),
        message.get(PICKS, List.of()),
        message.get(ARGUMENTS, List.of()).stream().flatMap(List::stream).toList(),
        message.find(AS_OF),
        message.find(SINCE),
        message.get(HISTORY, false),
        limit == null ? 0 : limit == 0 ? -1 : limit,
        message.get(TIMEOUT, Question.USUAL_TIMEOUT));
  }

  public static Message of(Question question) {
    List<List<@Nullable Object>> arguments = new ArrayList<>();
    question.arguments().forEach(value -> arguments.add(Collections.singletonList(value)));
    return QUERY
        .is(question.query())
        .with(PICKS, question.streams())
        .with(ARGUMENTS, arguments)
        .with(AS_OF, question.asOf())
        .with(SINCE, question.since())
        .with(HISTORY, question.history())
        .with(LIMIT, question.limit() == 0 ? null : question.limit())
        .with(TIMEOUT, question.timeout());
  }
}
