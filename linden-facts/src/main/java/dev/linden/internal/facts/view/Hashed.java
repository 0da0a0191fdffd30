package dev.linden.internal.facts.view;

import dev.linden.Symbol;
import dev.linden.facts.Datom;
import dev.linden.facts.Hash;
import dev.linden.internal.facts.source.Cursor;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.facts.transact.Db;
import dev.linden.internal.value.Order;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * {@code :db/hash}: every entity that has facts, but for the transactions, with its content hash in
 * hex. The first search by hash hashes them all, and keeps 8 bytes for each.
 */
final class Hashed {

  /** A key is the first digits of a hash, and then the entity. */
  private static final int DIGITS = 6;

  private static final int ENTITY_BITS = 39;

  private final Source source;
  private final long nextEntity;
  private long @Nullable [] keys;

  Hashed(Source source, long nextEntity) {
    this.source = source;
    this.nextEntity = nextEntity;
  }

  Cursor byEntity() {
    return new HashCursor() {
      @Override
      public boolean next() {
        return seekEntity(Math.min(entity, nextEntity) + 1);
      }

      @Override
      public boolean seekEntity(long sought) {
        entity = Math.max(1, sought);
        while (entity < nextEntity && !source.of(entity).next()) {
          entity++;
        }
        return entity < nextEntity;
      }

      @Override
      public boolean seekValue(Object value) {
        throw new UnsupportedOperationException("this cursor goes by entity");
      }
    };
  }

  Cursor byValue() {
    return new HashCursor() {
      private int place = -1;

      @Override
      public boolean next() {
        return moveTo(place + 1);
      }

      @Override
      public boolean seekEntity(long sought) {
        throw new UnsupportedOperationException("this cursor goes by value");
      }

      @Override
      public boolean seekValue(Object value) {
        int low = 0;
        for (int high = keys().length; low < high; ) {
          int middle = (low + high) >>> 1;
          moveTo(middle);
          if (isBefore(keys()[middle], value)) {
            low = middle + 1;
          } else {
            high = middle;
          }
        }
        return moveTo(low);
      }

      /** Hashes the entity only if the digits in its key do not settle it. */
      private boolean isBefore(long key, Object value) {
        String digits = HexFormat.of().toHexDigits(key >>> ENTITY_BITS, DIGITS);
        boolean ties = value instanceof String text && text.startsWith(digits);
        return Order.compare(ties ? value() : digits, value) < 0;
      }

      private boolean moveTo(int next) {
        long[] all = keys();
        place = Math.min(next, all.length);
        entity = place < all.length ? entityOf(all[place]) : 0;
        return place < all.length;
      }
    };
  }

  private static long entityOf(long key) {
    return key & ((1L << ENTITY_BITS) - 1);
  }

  private synchronized long[] keys() {
    if (keys == null) {
      LongArrayList all = new LongArrayList();
      for (Cursor each = byEntity(); each.next(); ) {
        long digits = HexFormat.fromHexDigitsToLong((String) each.value(), 0, DIGITS);
        all.add(digits << ENTITY_BITS | each.entity());
      }
      keys = all.toLongArray();
      Arrays.sort(keys);
      orderTies(keys);
    }
    return keys;
  }

  private void orderTies(long[] sorted) {
    ContentHashes hashes = new ContentHashes(source);
    for (int from = 0, to = 0; from < sorted.length; from = to) {
      while (to < sorted.length && sorted[to] >>> ENTITY_BITS == sorted[from] >>> ENTITY_BITS) {
        to++;
      }
      if (to - from > 1) {
        SortedMap<Hash, LongList> byHash = new TreeMap<>();
        for (int i = from; i < to; i++) {
          byHash
              .computeIfAbsent(hashes.of(entityOf(sorted[i])), hash -> new LongArrayList())
              .add(sorted[i]);
        }
        int place = from;
        for (LongList same : byHash.values()) {
          same.getElements(0, sorted, place, same.size());
          place += same.size();
        }
      }
    }
  }

  private abstract class HashCursor implements Cursor {
    long entity;

    private final ContentHashes hashes = new ContentHashes(source);
    private long hashedEntity;
    private String hash = "";

    @Override
    public long entity() {
      return entity;
    }

    @Override
    public Symbol attribute() {
      return Db.HASH;
    }

    @Override
    public Object value() {
      if (hashedEntity != entity) {
        hash = hashes.of(entity).toString();
        hashedEntity = entity;
      }
      return hash;
    }

    /** That of the entity's latest fact. */
    @Override
    public long t() {
      long t = 0;
      for (Cursor facts = source.of(entity); facts.next(); ) {
        t = Math.max(t, facts.t());
      }
      return t;
    }

    @Override
    public long provenance() {
      return Datom.transaction(t());
    }

    @Override
    public boolean added() {
      return true;
    }
  }
}
