package dev.linden.internal.engine;

import dev.linden.Enlisted;
import dev.linden.Settlement;
import dev.linden.StoreException;
import dev.linden.Tuple;
import dev.linden.internal.life.Item;
import dev.linden.internal.store.Chunk;
import dev.linden.internal.store.Enlistment;
import dev.linden.internal.store.Outcome;
import dev.linden.internal.store.Page;
import dev.linden.internal.store.TupleRow;
import dev.linden.internal.write.Write;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The ways to put: by group commit, in a load of any size, and in a caller's transaction. */
final class Putter {

  private static final int CHUNK_TUPLES = 2000;

  private final Node node;
  private final String by;
  private final AtomicInteger underWay = new AtomicInteger();

  Putter(Node node, String by) {
    this.node = node;
    this.by = by;
  }

  CompletableFuture<List<UUID>> put(List<Tuple> tuples) {
    if (tuples.isEmpty()) {
      return CompletableFuture.completedFuture(List.of());
    }
    List<Item> items = node.mint.mint(tuples, by, null);
    // Handing it straight to a taker would overtake any put that is still under way.
    boolean alone = underWay.incrementAndGet() == 1 && items.size() == 1;
    CompletableFuture<List<Write>> written =
        alone ? node.dispatcher.putAndClaim(items.get(0)) : null;
    if (written == null) {
      written = node.committer.submit(List.of(Write.put(items)), () -> {});
    }
    return written.thenApply(
        writes -> {
          underWay.decrementAndGet();
          return ids(writes.get(0).outcome(), items);
        });
  }

  private static List<UUID> ids(Outcome outcome, List<Item> items) {
    if (outcome != Outcome.WON) {
      throw StoreException.lasting("the store refused the put: " + outcome, null);
    }
    return items.stream().map(Item::id).toList();
  }

  long load(Iterator<Tuple> tuples, Consumer<UUID> ids) {
    AtomicLong count = new AtomicLong();
    node.store.load(
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return tuples.hasNext();
          }

          @Override
          public Chunk next() {
            List<TupleRow> rows =
                node.mint.mint(chunk(tuples), by, null).stream().map(Item::row).toList();
            rows.forEach(row -> ids.accept(row.id()));
            count.addAndGet(rows.size());
            return Chunk.of(rows);
          }
        });
    node.hint();
    return count.get();
  }

  private static List<Tuple> chunk(Iterator<Tuple> tuples) {
    List<Tuple> chunk = new ArrayList<>();
    for (long size = 0;
        size < Page.MAX_BYTES && chunk.size() < CHUNK_TUPLES && tuples.hasNext(); ) {
      Tuple tuple = tuples.next();
      chunk.add(tuple);
      size += tuple.tagsJson().length() + Objects.requireNonNullElse(tuple.dataJson(), "").length();
    }
    return chunk;
  }

  Enlisted in(Connection connection) {
    Enlistment enlistment = node.store.join(connection);
    return new Enlisted() {
      @Override
      public List<UUID> putAll(List<Tuple> tuples) {
        if (tuples.isEmpty()) {
          return List.of();
        }
        Write write = Write.put(node.mint.mint(tuples, by, null));
        Outcome outcome = enlistment.append(write.unit());
        while (outcome == Outcome.STALE_SLOT && write.redirect(node.store.slot())) {
          outcome = enlistment.append(write.unit());
        }
        return ids(outcome, write.items());
      }

      @Override
      public void done(Settlement.Done done) {
        node.settler.complete(done, enlistment);
      }
    };
  }
}
