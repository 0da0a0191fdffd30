package dev.linden.internal.desk;

import dev.linden.facts.StreamFeed;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A place whose streams can be copied. See {@link FactView} for what its methods give. */
public interface Original {

  List<StreamReport> streams();

  StreamFeed feed(String stream);

  CompletableFuture<Map<String, Long>> growth(
      List<StreamPattern> streams, Map<String, Long> after, Duration wait);
}
