package dev.linden.internal.wire;

import static dev.linden.internal.wire.FactTerms.HASH;
import static dev.linden.internal.wire.FactTerms.STREAM;
import static dev.linden.internal.wire.FactTerms.T;

import dev.linden.Bytes;
import dev.linden.facts.Transacted;
import dev.linden.internal.desk.Following;
import dev.linden.internal.desk.StreamReport;
import dev.linden.internal.facts.stream.Commit;
import java.time.Instant;
import java.util.Map;

/** What is told of a transaction and of a stream, the same through every door. */
public final class FactReports {
  private static final Field<Instant> AT = new Field<>("at", Terms.INSTANT);
  private static final Field<String> BY = new Field<>("by", Codec.TEXT);
  private static final Field<Bytes> KEY = new Field<>("key", Codec.text(Bytes::valueOf));
  private static final Field<Boolean> DUPLICATE = new Field<>("duplicate", Codec.TRUTH);
  private static final Field<Map<String, Long>> IDS = new Field<>("ids", Codec.COUNT.map(id -> id));
  private static final Field<String> ORIGIN = new Field<>("origin", Codec.TEXT);
  private static final Field<String> PROBLEM = new Field<>("problem", Codec.TEXT);
  private static final Field<Following.State> STATE =
      new Field<>("state", Codec.word(Following.State.class));

  private static final Field<Following> FOLLOWS =
      new Field<>(
          "follows",
          Message.open(ORIGIN, STREAM, STATE, PROBLEM)
              .as(
                  message ->
                      new Following(
                          message.get(ORIGIN),
                          message.get(STREAM),
                          message.get(STATE),
                          message.find(PROBLEM)),
                  following ->
                      ORIGIN
                          .is(following.origin())
                          .with(STREAM, following.stream())
                          .with(STATE, following.state())
                          .with(PROBLEM, following.problem())));

  public static final Codec<StreamReport> A_STREAM =
      Message.open(STREAM, T, AT, BY, KEY, FOLLOWS)
          .as(
              message ->
                  new StreamReport(
                      message.get(STREAM),
                      message.get(T),
                      message.find(AT),
                      message.find(BY),
                      message.find(KEY),
                      message.find(FOLLOWS)),
              report ->
                  STREAM
                      .is(report.name())
                      .with(T, report.t())
                      .with(AT, report.at())
                      .with(BY, report.by())
                      .with(KEY, report.key())
                      .with(FOLLOWS, report.following()));

  public static final Codec<Message> TRANSACTED = Message.open(STREAM, T, AT, HASH, IDS, DUPLICATE);

  private FactReports() {}

  public static Message of(Transacted transacted) {
    return STREAM
        .is(transacted.stream())
        .with(T, transacted.t())
        .with(AT, transacted.instant())
        .with(HASH, transacted.hash())
        .with(IDS, transacted.temporaryIds())
        .with(DUPLICATE, transacted.isDuplicate() ? true : null);
  }

  public static Commit commit(Message transacted) {
    return new Commit(
        transacted.get(T),
        transacted.get(AT),
        transacted.get(HASH),
        transacted.get(IDS),
        transacted.get(DUPLICATE, false));
  }
}
