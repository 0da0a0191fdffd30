package dev.linden.internal.sql.postgres;

import dev.linden.StoreException;
import java.io.IOException;
import java.net.ConnectException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.regex.Pattern;

/** Turns what the driver and the pools throw into one line. */
final class Failures {

  /**
   * The starts of the SQLSTATEs that may pass: connections, a read-only spell, a lost race, a lack
   * of resources, a lock, an operator's doing, and the server's own input and output.
   */
  private static final List<String> PASSING =
      List.of("08", "25006", "25P03", "40", "53", "55P03", "57", "58");

  /** The driver's refusal to log in as asked, such as without a password. */
  private static final String REJECTED = "08004";

  private static final Pattern PASSWORD =
      Pattern.compile("(?i)(password=|://[^/:\\s]*:(?=\\S*@))\\S+");

  private Failures() {}

  static StoreException of(String place, Exception failure) {
    Throwable telling = failure;
    boolean showsPassword = false;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      telling = cause instanceof SQLException ? cause : telling;
      showsPassword |= PASSWORD.matcher(String.valueOf(cause.getMessage())).find();
    }
    String message = place + ": " + PASSWORD.matcher(firstLine(telling)).replaceAll("$1...");
    Throwable cause = showsPassword ? null : failure;
    return isPassing(failure)
        ? StoreException.passing(message, cause)
        : StoreException.lasting(message, cause);
  }

  /** Whether the connection broke, so that a commit that was on its way may have happened. */
  static boolean isLostConnection(SQLException failure) {
    // When a server dies behind PgBouncer, the driver can read anything as a field's length.
    return has(failure, "08")
        || has(failure, "57P")
        || failure.getCause() instanceof OutOfMemoryError;
  }

  static boolean has(SQLException failure, String stateStart) {
    return failure.getSQLState() != null && failure.getSQLState().startsWith(stateStart);
  }

  private static boolean isPassing(Exception failure) {
    return !(failure instanceof SQLException sql)
        || sql instanceof SQLTransientException
        || sql.getCause() instanceof InterruptedException
        || (!has(sql, REJECTED) && PASSING.stream().anyMatch(start -> has(sql, start)));
  }

  private static String firstLine(Throwable failure) {
    String line = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    line = line.replaceFirst("^(ERROR|FATAL): ", "");
    return failure.getCause() instanceof IOException cause && !(cause instanceof ConnectException)
        ? line + " (" + cause.toString().replaceFirst("^[\\w.]*\\.", "") + ")"
        : line;
  }
}
