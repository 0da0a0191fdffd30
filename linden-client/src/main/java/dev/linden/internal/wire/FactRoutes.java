package dev.linden.internal.wire;

import static dev.linden.internal.wire.FactTerms.AFTER;
import static dev.linden.internal.wire.FactTerms.EDN;
import static dev.linden.internal.wire.FactTerms.HASH;
import static dev.linden.internal.wire.FactTerms.ID;
import static dev.linden.internal.wire.FactTerms.PATTERNS;
import static dev.linden.internal.wire.FactTerms.QUESTION;
import static dev.linden.internal.wire.FactTerms.STREAM;
import static dev.linden.internal.wire.FactTerms.T;
import static dev.linden.internal.wire.Routes.get;
import static dev.linden.internal.wire.Routes.post;

import dev.linden.Bytes;
import dev.linden.internal.desk.Heading;
import dev.linden.internal.desk.StreamReport;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The {@link Routes} that concern facts. */
public final class FactRoutes {
  /** A server runs no query for longer. */
  public static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(5);

  public static final Route<Route.Listing<StreamReport>> STREAMS =
      get("/streams", new Route.Listing<>("streams", FactReports.A_STREAM));
  public static final Route<Codec<Message>> TRANSACT =
      post("/transact", FactReports.TRANSACTED, STREAM, EDN, ID, T);

  /** The reply is a {@link Sheet}. */
  public static final Route<Codec<Heading>> QUERY =
      post(
          "/query",
          FactTerms.HEADING,
          Stream.concat(QUESTION.stream(), Stream.of(FactTerms.NOTATION)).toList());

  public static final Route<Codec<String>> EXPLAIN =
      post("/explain", new Field<>("plan", Codec.TEXT).alone(), QUESTION);
  public static final Route<Codec<Map<String, Long>>> GROWTH =
      post("/growth", FactTerms.POSITIONS.alone(), PATTERNS, AFTER, Terms.WAIT);

  public static final Route<Codec<List<Bytes>>> ENTRIES =
      post("/entries", FactTerms.ENTRIES.alone(), STREAM, T);
  public static final Route<Codec<Message>> HEAD = post("/head", Message.open(HASH), STREAM);

  /** The reply is the bytes, of this media type. */
  public static final Route<String> CONTENT =
      post("/content", "application/octet-stream", STREAM, HASH);

  private FactRoutes() {}
}
