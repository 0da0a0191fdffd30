package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
import dev.linden.facts.Datom;
import dev.linden.facts.Hash;
import dev.linden.facts.StreamFeed;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a stream, entry for entry. It builds indexes of its own, so that nothing that a query
 * reads rests on more than the writer's signature.
 */
final class Replicator {

  private final Appender appender;

  Replicator(Appender appender) {
    this.appender = appender;
  }

  /** Returns how many transactions it copied. */
  long replicate(Chain chain, StreamFeed feed, @Nullable Bytes key) {
    synchronized (chain.pen) {
      long start = chain.current().t();
      while (true) {
        State state = chain.current();
        List<Sealed> page = Audit.next(feed, state.tip(), key);
        if (page.isEmpty()) {
          return state.t() - start;
        }
        copy(chain, state, feed, page);
      }
    }
  }

  /** Stops early if another process is copying the same. */
  private void copy(Chain chain, State from, StreamFeed feed, List<Sealed> page) {
    State state = from;
    List<Sealed> batch = new ArrayList<>();
    for (Iterator<Sealed> rest = page.iterator(); rest.hasNext(); ) {
      Sealed sealed = rest.next();
      for (Hash hash : sealed.entry().content()) {
        chain.content.put(Audit.content(feed, sealed.entry(), hash));
      }
      List<Datom> datoms = chain.datoms(sealed);
      Tip before = state.tip();
      state = state.after(sealed, datoms);
      Bounds.check(before, state.tip(), datoms, feed.name());
      batch.add(sealed);
      if (!rest.hasNext() || state.isDue()) {
        if (!appender.append(chain, batch, state)) {
          return;
        }
        batch.clear();
        long t = state.t();
        state = chain.reaching(t);
        if (state.t() != t) {
          return;
        }
      }
    }
  }
}
