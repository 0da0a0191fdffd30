package dev.linden.internal.client;

import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Receipt;
import dev.linden.Space;
import dev.linden.internal.wire.Takes;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** A claim that a server made. */
final class RemoteClaim implements Claim {
  private final Space space;
  private final Keeper keeper;
  private final Takes.Taken taken;
  private final CompletableFuture<Boolean> lost = new CompletableFuture<>();

  /** How long the lease is, and from when by this process's clock. */
  volatile Duration lease;

  volatile Instant leasedAt;

  /** While it is, a server that calls the claim lost may just have seen it settled. */
  volatile boolean beingSettled;

  /** Whether the keeper has come by since it was taken. Only the keeper's thread has it. */
  boolean seen;

  RemoteClaim(Space space, Keeper keeper, Takes.Taken taken, Instant now) {
    this.space = space;
    this.keeper = keeper;
    this.taken = taken;
    Entry entry = taken.entry();
    this.lease =
        Duration.between(
            entry.changedAt(), Objects.requireNonNullElse(entry.leaseUntil(), entry.changedAt()));
    this.leasedAt = now;
  }

  Instant renewAt() {
    return leasedAt.plusNanos(lease.toNanos() / 3);
  }

  void lose() {
    lost.complete(true);
  }

  @Override
  public Entry entry() {
    return taken.entry();
  }

  @Override
  public Receipt receipt() {
    return taken.receipt();
  }

  @Override
  public Space space() {
    return space;
  }

  @Override
  public boolean isLost() {
    return lost.isDone();
  }

  @Override
  public void onLost(Runnable action) {
    var unused = lost.thenRun(() -> keeper.callbacks.execute(action));
  }

  @Override
  public void detach() {
    keeper.forget(this);
  }

  @Override
  public String toString() {
    return "claim on " + id(); // Not the receipt, which would then end up in logs.
  }
}
