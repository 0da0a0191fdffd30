package dev.linden.internal.ring;

import dev.linden.internal.store.Position;
import dev.linden.internal.store.Store;
import java.util.List;

/** Writes archives. Found through {@link java.util.ServiceLoader}, once a slot is due for one. */
public interface Archivist {

  Book open(Store store, String stream);

  /** One archive, which other nodes may be writing too. For one thread at a time. */
  interface Book extends AutoCloseable {

    /** How far a slot is archived: from {@link Position#START} to {@link Position#END}. */
    Position reached(int slot);

    /**
     * Adds what lies between two positions and notes the second, in one commit.
     *
     * @return false, having added nothing, if {@code from} is no longer what was reached
     */
    boolean add(int slot, Position from, Position to, List<Remnant> remnants);

    @Override
    void close();
  }
}
