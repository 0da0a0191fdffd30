package dev.linden.spring.internal.transaction;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Knows what is behind the connection that Spring has bound to a thread. Being bound is not enough:
 * a connection stays bound for the callbacks after its commit, and one is bound when it is merely
 * used during a transaction on another data source. A put on either might never be committed.
 * Thread-safe.
 */
final class Tracker implements TransactionExecutionListener {

  enum Phase {
    WRITING,
    READ_ONLY,
    /** It has ended, or there never was one. */
    NONE
  }

  private final @Nullable DataSource dataSource;
  private final Map<ConnectionHolder, Tracked> tracked =
      Collections.synchronizedMap(new WeakHashMap<>());

  Tracker(@Nullable DataSource dataSource) {
    this.dataSource = dataSource;
  }

  @Nullable ConnectionHolder bound() {
    return dataSource != null
            && TransactionSynchronizationManager.getResource(dataSource)
                instanceof ConnectionHolder holder
        ? holder
        : null;
  }

  /** Of the transaction that this connection belongs to. */
  Phase phase(ConnectionHolder holder) {
    Tracked owner = tracked.get(holder);
    if (owner != null) {
      return owner.phase;
    }
    // It may belong to a transaction manager that is no bean, and so is not tracked.
    if (!isInTransaction() || innermost().isPresent()) {
      return Phase.NONE;
    }
    return TransactionSynchronizationManager.isCurrentTransactionReadOnly()
        ? Phase.READ_ONLY
        : Phase.WRITING;
  }

  /** Whether this thread is in a transaction that has not ended, on any data source. */
  boolean isInTransaction() {
    if (!TransactionSynchronizationManager.isActualTransactionActive()
        || !TransactionSynchronizationManager.isSynchronizationActive()) {
      return false;
    }
    // A callback after a commit can take part in the transaction that is over.
    return innermost()
        .or(() -> Optional.ofNullable(bound()).map(tracked::get))
        .map(transaction -> transaction.phase != Phase.NONE)
        .orElse(true);
  }

  private static Optional<Tracked> innermost() {
    return TransactionSynchronizationManager.getSynchronizations().stream()
        .filter(Tracked.class::isInstance)
        .map(Tracked.class::cast)
        .findAny();
  }

  @Override
  public void beforeBegin(TransactionExecution transaction) {
    if (transaction.isNewTransaction()) {
      own(new Tracked(Phase.WRITING)); // What is still bound is an outer transaction's.
    }
  }

  @Override
  public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
    if (failure == null
        && transaction.isNewTransaction()
        && TransactionSynchronizationManager.isSynchronizationActive()) {
      Tracked begun = new Tracked(transaction.isReadOnly() ? Phase.READ_ONLY : Phase.WRITING);
      TransactionSynchronizationManager.registerSynchronization(begun);
      own(begun);
    }
  }

  private void own(Tracked owner) {
    ConnectionHolder holder = bound();
    if (holder != null) {
      tracked.putIfAbsent(holder, owner);
    }
  }

  /** Ends only after the commit, since JPA's entity listeners run as late as its flush. */
  private static final class Tracked implements TransactionSynchronization {
    private Phase phase;

    Tracked(Phase phase) {
      this.phase = phase;
    }

    @Override
    public int getOrder() {
      return Ordered.HIGHEST_PRECEDENCE;
    }

    @Override
    public void afterCommit() {
      phase = Phase.NONE;
    }

    @Override
    public void afterCompletion(int status) {
      phase = Phase.NONE;
    }
  }
}
