package dev.linden.internal.facts.edn;

import dev.linden.facts.EdnException;
import dev.linden.internal.value.Text;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value, and where in the text it begins.
 *
 * @param items the forms directly inside it; a map's keys and values alternate, and {@code
 *     #"regex"} has the name {@code re-pattern}
 */
public record Form(@Nullable Object value, List<Form> items, int line, int column) {

  public EdnException error(String reason) {
    return new EdnException(line, column, reason);
  }

  /** Runs some work, and gives this place to an {@link IllegalArgumentException} that has none. */
  public <T extends @Nullable Object> T blame(Supplier<T> work) {
    try {
      return work.get();
    } catch (EdnException e) {
      throw e;
    } catch (IllegalArgumentException e) {
      throw error(this + ": " + e.getMessage());
    }
  }

  /** Whether it is a vector or a list. */
  public boolean isSequence() {
    return value instanceof List;
  }

  /** The text of a {@link Name}; empty for anything else. */
  public String name() {
    return value instanceof Name name ? name.text() : "";
  }

  public int size() {
    return items.size();
  }

  public Form get(int index) {
    return items.get(index);
  }

  public List<Form> from(int index) {
    return items.subList(index, items.size());
  }

  /** Short enough to quote in a message. */
  @Override
  public String toString() {
    return Text.brief(EdnPrinter.print(value));
  }
}
