package dev.linden.internal.facts.stream;

import dev.linden.facts.Hash;
import java.time.Instant;
import java.util.Map;

/**
 * What became of a request.
 *
 * @param hash of its entry
 * @param duplicate whether an earlier request had made the transaction already
 */
public record Commit(
    long t, Instant instant, Hash hash, Map<String, Long> temporaryIds, boolean duplicate) {

  public static Commit of(Sealed sealed, Map<String, Long> temporaryIds, boolean duplicate) {
    Entry entry = sealed.entry();
    return new Commit(entry.t(), entry.instant(), sealed.hash(), temporaryIds, duplicate);
  }
}
