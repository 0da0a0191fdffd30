package dev.linden.internal.gate;

import dev.linden.internal.life.Item;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Signature;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** A condition that some tuples share, with what this node knows of it. */
public abstract sealed class Gate permits AfterGate, GroupGate {

  /** Whether a tuple may pass. */
  public enum Status {
    OPEN,
    CLOSED,
    /** The store has to be asked. */
    UNKNOWN
  }

  /** Those to tell, once, when it may have opened. */
  final Set<Runnable> listeners = new LinkedHashSet<>();

  boolean surveying;

  /** How many keep hold of it, and so need it kept up to date. */
  int keepers;

  /** For a tuple that would follow {@code ahead} others through it in the same commit. */
  abstract Status status(Item item, int ahead, long now);

  /** The tuples whose steps may open it. */
  abstract Collection<UUID> watched();

  /** One of those has taken a step that is no claim. Returns whether that matters. */
  abstract boolean stepped(Change change);

  /** When time alone will open it; 0 if it will not. */
  long opensAt(long now) {
    return 0;
  }

  /** How many tuples it is worth bringing to it now. */
  public abstract int room(long now);

  /** Bits that all its tuples have. */
  public abstract Signature mask();

  public abstract boolean governs(Item item);

  /** Whether something is under way that will stir it. */
  boolean isBusy() {
    return surveying;
  }

  /** The caller keeps hold of it until it calls {@link #forget}. */
  public void keep() {
    keepers++;
  }

  public void forget(Runnable listener) {
    keepers--;
    listeners.remove(listener);
  }

  void stir() {
    List<Runnable> told = List.copyOf(listeners);
    listeners.clear();
    told.forEach(Runnable::run);
  }
}
