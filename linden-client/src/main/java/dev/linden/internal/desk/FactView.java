package dev.linden.internal.desk;

import dev.linden.Space;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.StreamFeed;
import dev.linden.facts.Transacted;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The facts as one caller may use them. No door reaches a stream in any other way, so this is where
 * rights are applied. Thread-safe.
 */
public interface FactView {

  /** The streams that the caller may read, by name. */
  List<StreamReport> streams();

  /**
   * One stream, now.
   *
   * @throws NoStreamException if it has no transaction
   */
  Database database(String stream);

  /** Those of the matching streams that the caller may read, now, as one source. */
  Database merged(StreamPattern streams);

  /** The caller's space; empty where facts are kept without one. */
  Optional<Space> space();

  /** All of a stream as it is stored, which no filter can narrow. It need not exist yet. */
  StreamFeed feed(String stream);

  /** See {@link Desk#transact}. */
  Transacted transact(String stream, Changes changes);

  /** See {@link Desk#growth}. */
  CompletableFuture<Map<String, Long>> growth(
      List<StreamPattern> streams, Map<String, Long> after, Duration wait);
}
