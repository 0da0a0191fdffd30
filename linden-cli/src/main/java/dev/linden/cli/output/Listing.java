package dev.linden.cli.output;

import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints results as they come, as a table or as JSON Lines. */
public final class Listing<T> {

  private final Terminal terminal;
  private final Form<T> form;
  private final @Nullable Table table;

  public Listing(Terminal terminal, Form<T> form, boolean asTable) {
    this.terminal = terminal;
    this.form = form;
    this.table = asTable ? new Table(terminal, form.headings()) : null;
  }

  /** Prints the results, sends them on their way, and returns how many there were. */
  public long print(Stream<T> results) {
    long count = 0;
    try (results) {
      for (Iterator<T> each = results.iterator(); each.hasNext(); count++) {
        if (table == null) {
          terminal.printJson(form.json().apply(each.next()));
        } else {
          table.add(form.cells().apply(each.next()));
        }
      }
    }
    if (table != null) {
      table.flush();
    }
    terminal.flush();
    return count;
  }
}
