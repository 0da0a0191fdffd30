package dev.linden.internal.facts.stream;

import dev.linden.facts.Hash;
import dev.linden.internal.facts.transact.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a chain ends, and all that is known there but the datoms.
 *
 * @param author null until the first transaction
 * @param genesis the hash of the first entry, which a stream shares with its replicas alone
 */
public record Tip(
    @Nullable Author author,
    Hash genesis,
    long t,
    Hash hash,
    Instant instant,
    long nextEntity,
    Schema schema) {

  private static final Hash NONE = Hash.fromBytes(new byte[32]);

  static final Tip START = new Tip(null, NONE, 0, NONE, Instant.MIN, 1, Schema.BUILT_IN);

  Tip after(Sealed sealed) {
    Entry entry = sealed.entry();
    return new Tip(
        entry.author(),
        t == 0 ? sealed.hash() : genesis,
        entry.t(),
        sealed.hash(),
        entry.instant(),
        entry.nextEntity(),
        schema.with(entry.definitions()));
  }
}
