package dev.linden.internal.sql.postgres;

import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;

/**
 * Hikari would log a stack trace as it evicts each broken connection, though whoever used it
 * reports the outage. Retiring all connections is silent, and the others have most likely broken
 * too. Those in use finish their calls first.
 */
record QuietEviction(Runnable retireAll) implements SQLExceptionOverride {

  @java.lang.Override
  public SQLExceptionOverride.Override adjudicate(SQLException failure) {
    if (!Failures.isLostConnection(failure)) {
      return SQLExceptionOverride.Override.CONTINUE_EVICT;
    }
    retireAll.run();
    return SQLExceptionOverride.Override.DO_NOT_EVICT;
  }
}
