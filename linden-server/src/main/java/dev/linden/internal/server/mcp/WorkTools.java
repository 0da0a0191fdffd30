package dev.linden.internal.server.mcp;

import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Put;
import dev.linden.Receipt;
import dev.linden.Settlement;
import dev.linden.Take;
import dev.linden.Template;
import dev.linden.Tuple;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.core.JsonGenerator;

/** The tools that change the space. */
final class WorkTools {

  private WorkTools() {}

  static String put(Arguments arguments, Errand errand) {
    List<Tuple> tuples = arguments.tuples("tuples");
    if (tuples.isEmpty()) {
      throw Arguments.missing("tuples", "such as [{\"tags\": {\"kind\": \"note\"}, \"data\": 1}]");
    }
    List<Put> puts = errand.space().offer(tuples);
    return Answer.of(
        out -> {
          ids("ids", puts, out);
          if (puts.stream().anyMatch(Put::duplicate)) {
            ids("duplicates", puts.stream().filter(Put::duplicate).toList(), out);
          }
        });
  }

  private static void ids(String name, List<Put> puts, JsonGenerator out) {
    out.writeArrayPropertyStart(name);
    puts.forEach(put -> out.writeString(put.id().toString()));
    out.writeEndArray();
  }

  static CompletableFuture<String> take(Arguments arguments, Errand errand) {
    Template match =
        arguments
            .match()
            .orElseThrow(
                () -> Arguments.missing("match", "a template such as {\"kind\": \"draft\"}"));
    Duration wait = arguments.waiting();
    Take plain = Take.of(match).max(arguments.max(1)).detached();
    Take take = arguments.duration("lease").map(plain::lease).orElse(plain);
    // What is ready is taken apart from the wait, which a client that closes its input ends.
    List<Claim> ready = errand.space().take(take);
    return (ready.isEmpty() && !wait.isZero()
            ? errand.await(() -> errand.space().takeAsync(take.waiting(wait)))
            : CompletableFuture.completedFuture(ready))
        .thenApply(claims -> claims(errand.holding(claims), wait));
  }

  private static String claims(List<Claim> claims, Duration wait) {
    Iterator<String> tuples = Answer.tuples(claims.stream().map(Claim::entry).toList()).iterator();
    return Answer.of(
        out -> {
          out.writeArrayPropertyStart("claims");
          for (Claim claim : claims) {
            out.writeStartObject().writeStringProperty("receipt", claim.receipt().toString());
            out.writeName("tuple").writeRawValue(tuples.next()).writeEndObject();
          }
          out.writeEndArray();
          out.writeStringProperty(
              "next",
              claims.isEmpty()
                  ? LookTools.nothingCame(wait)
                  : "Do the work, then call done with the receipt and your results in \"put\". Otherwise call fail or release.");
        });
  }

  static String done(Arguments arguments, Errand errand) {
    return settle(
        new Settlement.Done(List.of(arguments.receipt()), arguments.tuples("put")), errand);
  }

  static String fail(Arguments arguments, Errand errand) {
    String error =
        arguments.text("error").orElseThrow(() -> Arguments.missing("error", "what went wrong"));
    return settle(new Settlement.Fail(arguments.receipt(), error, arguments.flag("dead")), errand);
  }

  static String release(Arguments arguments, Errand errand) {
    Duration delay = arguments.duration("delay").orElse(Duration.ZERO);
    return settle(new Settlement.Release(arguments.receipt(), delay), errand);
  }

  static String extend(Arguments arguments, Errand errand) {
    Receipt receipt = arguments.receipt();
    errand.space().settle(new Settlement.Extend(receipt, arguments.duration("lease").orElse(null)));
    Optional<Instant> until = errand.space().find(receipt.tuple()).map(Entry::leaseUntil);
    return Answer.of(
        out -> {
          out.writeStringProperty("result", "extended");
          until.ifPresent(time -> out.writeStringProperty("leaseUntil", time.toString()));
        });
  }

  private static String settle(Settlement settlement, Errand errand) {
    String result = errand.space().settle(settlement).name().toLowerCase(Locale.ROOT);
    return Answer.of(out -> out.writeStringProperty("result", result));
  }
}
