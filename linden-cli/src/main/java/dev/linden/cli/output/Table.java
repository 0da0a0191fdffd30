package dev.linden.cli.output;

import dev.linden.internal.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints rows in columns. It holds back one page at most, so a later page may widen a column. */
public final class Table {

  private static final int PAGE = 500;
  private static final int WIDEST = 100;

  private final Terminal terminal;
  private final int[] widths;
  private final List<List<String>> page = new ArrayList<>();
  private boolean empty = true;

  /** The headings appear only above a row. */
  public Table(Terminal terminal, List<String> headings) {
    this.terminal = terminal;
    this.widths = new int[headings.size()];
    hold(headings);
  }

  /** A null is an empty cell. */
  public void add(@Nullable Object... cells) {
    List<String> row = new ArrayList<>();
    for (Object cell : cells) {
      row.add(Shown.visible(Text.cut(Objects.toString(cell, ""), WIDEST)));
    }
    hold(row);
    empty = false;
    if (page.size() >= PAGE) {
      flush();
    }
  }

  private void hold(List<String> row) {
    page.add(row);
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], row.get(i).length());
    }
  }

  public void flush() {
    if (empty) {
      return;
    }
    for (List<String> row : page) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length() + 2));
      }
      terminal.print(line.toString().stripTrailing());
    }
    page.clear();
    terminal.flush();
  }
}
