package dev.linden.internal.server.access;

import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Receipt;
import dev.linden.Space;

/** A claim as a token's holder has it: settled through the guard, by a receipt of its own. */
final class BoundClaim implements Claim {

  private final Claim claim;
  private final Entry entry;
  private final Receipt receipt;
  private final Space space;

  BoundClaim(Claim claim, Entry entry, Receipt receipt, Space space) {
    this.claim = claim;
    this.entry = entry;
    this.receipt = receipt;
    this.space = space;
  }

  @Override
  public Entry entry() {
    return entry;
  }

  @Override
  public Receipt receipt() {
    return receipt;
  }

  @Override
  public Space space() {
    return space;
  }

  @Override
  public boolean isLost() {
    return claim.isLost();
  }

  @Override
  public void onLost(Runnable action) {
    claim.onLost(action);
  }

  @Override
  public void detach() {
    claim.detach();
  }

  @Override
  public String toString() {
    return claim.toString();
  }
}
