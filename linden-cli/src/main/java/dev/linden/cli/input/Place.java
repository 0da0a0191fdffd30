package dev.linden.cli.input;

import dev.linden.cli.output.Shown;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a space is.
 *
 * @param where as {@code Linden.at} takes it; it may hold a password
 */
public record Place(Kind kind, String where) {

  /** How a URL or one of libpq's connection strings starts, and no file's name is likely to. */
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)(jdbc:)?[\\w+.-]*:|(host|hostaddr|port|dbname|user|password)=");

  /** The kinds of store. */
  public enum Kind {
    MEMORY,
    SQLITE,
    POSTGRES
  }

  /** Refuses an address of an unknown kind, which would otherwise become the name of a new file. */
  public static Place parse(String text) {
    Matcher address = ADDRESS.matcher(text);
    if (!address.lookingAt() || text.startsWith("jdbc:sqlite:")) {
      return new Place(Kind.SQLITE, text);
    } else if (text.startsWith("sqlite:") && !text.startsWith("sqlite://")) {
      return new Place(Kind.SQLITE, "jdbc:" + text);
    } else if (text.equals("mem:")) {
      return new Place(Kind.MEMORY, text);
    } else if (text.startsWith("postgres://")
        || text.startsWith("postgresql://")
        || text.startsWith("jdbc:postgresql:")) {
      return new Place(Kind.POSTGRES, text);
    }
    throw new IllegalArgumentException(
        Shown.quoted(address.group() + "…")
            + " is no place for a space: give a SQLite file such as ./jobs.db,"
            + " postgres://USER@HOST/DATABASE or mem:");
  }

  @Override
  public String toString() {
    return kind.toString(); // Never the place, for the sake of its password.
  }
}
