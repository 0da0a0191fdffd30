package dev.linden.spring.internal.transaction;

import dev.linden.Receipt;
import java.util.List;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What waits for the end of this thread's transaction. */
final class Ending implements TransactionSynchronization {

  private final Runnable committed;
  private final Runnable otherwise;

  private Ending(Runnable committed, Runnable otherwise) {
    this.committed = committed;
    this.otherwise = otherwise;
  }

  static void ifCommitted(Runnable action) {
    new Ending(action, () -> {}).register();
  }

  static void unlessCommitted(Runnable action) {
    new Ending(() -> {}, action).register();
  }

  /** Notes until the end that these claims have been completed. */
  static void completing(List<Receipt> receipts) {
    for (Receipt receipt : receipts) {
      Runnable forget = () -> TransactionSynchronizationManager.unbindResourceIfPossible(receipt);
      if (!isCompleting(receipt) && new Ending(forget, forget).register()) {
        TransactionSynchronizationManager.bindResource(receipt, receipt);
      }
    }
  }

  static boolean isCompleting(Receipt receipt) {
    return TransactionSynchronizationManager.hasResource(receipt);
  }

  /** False where Spring takes no more callbacks. */
  private boolean register() {
    boolean active = TransactionSynchronizationManager.isSynchronizationActive();
    if (active) {
      TransactionSynchronizationManager.registerSynchronization(this);
    }
    return active;
  }

  @Override
  public void afterCompletion(int status) {
    (status == STATUS_COMMITTED ? committed : otherwise).run();
  }
}
