package dev.linden.internal.gate;

import dev.linden.Template;
import dev.linden.internal.life.Item;
import dev.linden.internal.match.Signatures;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Signature;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * Closed while another match of a template is unfinished. It watches only the last matches of one
 * page, and looks again when one of them ends, so a gather of any size costs little.
 */
final class AfterGate extends Gate {

  private static final int ROOM = 256;
  private static final int MOST_ANSWERED = 1 << 20;
  private static final long ANSWERS_LAST = TimeUnit.SECONDS.toNanos(1);

  final Template template;

  /** The tuples that have come to it since the last survey began. */
  final Set<UUID> asking = new HashSet<>();

  private final Signature parts;
  private long answeredAt;
  private List<UUID> blockers = List.of();

  // Only those that asked before a survey may pass by it: a later one may come with new parts.
  private final Set<UUID> answered = new HashSet<>();

  AfterGate(Template template) {
    this.template = template;
    this.parts = Signatures.mask(template);
  }

  void surveyed(List<UUID> blockers, Set<UUID> asked) {
    this.blockers = blockers;
    if (blockers.size() > 1 || answered.size() > MOST_ANSWERED) {
      answered.clear();
    }
    answered.addAll(asked);
    answeredAt = System.nanoTime();
  }

  /** A tuple has been put. If it may be a new part, the answers no longer hold. */
  boolean closedBy(Signature put) {
    if (put.covers(parts)) {
      answered.clear();
    }
    return answered.isEmpty();
  }

  /** Drops answers that have not been used soon, so that few gates have to hear of every put. */
  boolean hasLapsed() {
    if (!surveying && System.nanoTime() - answeredAt > ANSWERS_LAST) {
      answered.clear();
    }
    return answered.isEmpty();
  }

  @Override
  Status status(Item item, int ahead, long now) {
    if (blockers.stream().anyMatch(blocker -> !blocker.equals(item.id()))) {
      return Status.CLOSED;
    } else if (answered.contains(item.id())) {
      return Status.OPEN;
    }
    asking.add(item.id());
    return Status.UNKNOWN;
  }

  /** The tuple has passed. If it comes back, there may be new parts. */
  void passed(Item item) {
    answered.remove(item.id());
  }

  @Override
  Collection<UUID> watched() {
    return blockers;
  }

  @Override
  boolean stepped(Change change) {
    if (change.event().isEnding() && blockers.contains(change.tuple())) {
      blockers = List.of();
      answered.clear();
      return true;
    }
    return false;
  }

  @Override
  public int room(long now) {
    return blockers.size() > 1 ? 0 : ROOM;
  }

  @Override
  public Signature mask() {
    return Signature.NONE;
  }

  @Override
  public boolean governs(Item item) {
    return template.equals(item.policy().after());
  }
}
