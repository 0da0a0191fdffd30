package dev.linden.torture.rig;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * Follows what a PostgreSQL client sends, and spots the message on which the server commits: the
 * Execute of a {@code COMMIT}, or the Sync after an append of Linden's, which is in auto-commit.
 */
final class CommitSpotter {

  private static final int NONE = 0;

  /** For each prepared statement that leads to a commit, the type of the message that makes it. */
  private final Map<String, Integer> statements = new HashMap<>();

  private int awaited = NONE;

  boolean commits(int type, byte[] body) {
    if (type == 'P') {
      String[] parts = strings(body);
      statements.put(parts[0], committingMessage(parts[1]));
    } else if (type == 'B') {
      awaited = statements.getOrDefault(strings(body)[1], NONE);
    } else if (type == 'Q') {
      return committingMessage(strings(body)[0]) != NONE;
    } else if (type == awaited) {
      awaited = NONE;
      return true;
    }
    return false;
  }

  private static int committingMessage(String sql) {
    return sql.equalsIgnoreCase("commit") ? 'E' : sql.contains("linden.append") ? 'S' : NONE;
  }

  /** The strings with which a message starts. */
  private static String[] strings(byte[] body) {
    return new String(body, 0, Math.min(body.length, 256), StandardCharsets.ISO_8859_1)
        .split("\0", 3);
  }
}
