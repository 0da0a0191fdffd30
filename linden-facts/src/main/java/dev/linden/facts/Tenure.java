package dev.linden.facts;

import dev.linden.internal.facts.stream.Commit;
import dev.linden.internal.facts.transact.Request;
import java.util.UUID;
import java.util.function.Function;

/** An exclusive writer's hold on a stream: each of its transactions must follow its last. */
final class Tenure {

  private static final int DIGITS = 16;

  private final UUID writer = UUID.randomUUID();
  private long written;

  Tenure(long written) {
    this.written = written;
  }

  synchronized Commit transact(Request asked, Function<Request, Commit> home) {
    long t = asked.at() == 0 ? written + 1 : asked.at();
    // By its place alone, the same changes from a twin would pass for this writer's own retry.
    String id =
        asked.isRepeatable()
            ? asked.id()
            : writer + "/" + t + "/" + asked.digest().toString().substring(0, DIGITS);
    Commit commit =
        home.apply(new Request(asked.forms(), asked.text(), asked.by(), id, t, asked.mayDate()));
    written = commit.t() == written + 1 ? commit.t() : written;
    return commit;
  }
}
