package dev.linden.internal.desk;

import dev.linden.facts.StreamFeed;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A place whose streams can be copied. */
public interface Original {

  /** Those that the caller may read, by name. */
  List<StreamReport> streams();

  /** All of a stream as it is stored, which no filter can narrow. It need not exist yet. */
  StreamFeed feed(String stream);

  /** See {@link Desk#growth}. */
  CompletableFuture<Map<String, Long>> growth(
      List<StreamPattern> streams, Map<String, Long> after, Duration wait);
}
