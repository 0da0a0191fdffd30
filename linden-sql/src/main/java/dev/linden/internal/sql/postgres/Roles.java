package dev.linden.internal.sql.postgres;

import dev.linden.internal.value.Text;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;

/** The names of roles, as a script must write them. */
final class Roles {

  /** The server would cut a longer name short, to what may be another role's. */
  private static final int MAX_BYTES = 63;

  private Roles() {}

  /** Escapes every odd character, so that no tool on the way sees a command. */
  static String quote(String role) {
    if (role.isEmpty()
        || role.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES
        || !Text.clean(role).equals(role)) {
      throw new IllegalArgumentException(
          "\"%s\" cannot name a role: use 1 to %d bytes of plain text"
              .formatted(Text.brief(role), MAX_BYTES));
    } else if (role.equals("public")) {
      throw new IllegalArgumentException(
          "\"public\" stands for every role: name the one that the application uses");
    }
    String escaped = role.codePoints().mapToObj(Roles::escape).collect(Collectors.joining());
    return (escaped.equals(role) ? "\"" : "U&\"") + escaped + "\"";
  }

  private static String escape(int codePoint) {
    String character = Character.toString(codePoint);
    return character.matches("[\\w.@-]") ? character : "\\+%06X".formatted(codePoint);
  }
}
