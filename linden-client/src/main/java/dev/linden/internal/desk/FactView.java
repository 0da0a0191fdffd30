package dev.linden.internal.desk;

import dev.linden.Space;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Transacted;
import java.util.Map;
import java.util.Optional;

/**
 * The facts as one caller may use them. No door reaches a stream in any other way, so this is where
 * rights are applied. Thread-safe.
 */
public interface FactView extends Original {

  /** The streams that are copies, by name. It looks at no stream. */
  Map<String, Following> followed();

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

  /** See {@link Desk#transact}. */
  Transacted transact(String stream, Changes changes);
}
