package dev.linden.spring.internal.transaction;

import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Receipt;
import dev.linden.Tuple;

/** A claim that is settled through a {@link JoiningSpace}. */
record JoiningClaim(Claim claim, JoiningSpace space) implements Claim {

  @Override
  public void done(Tuple... puts) {
    space.done(claim, puts);
  }

  @Override
  public Entry entry() {
    return claim.entry();
  }

  @Override
  public Receipt receipt() {
    return claim.receipt();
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
