package dev.linden.facts;

/** A fault at a place in EDN text: in its syntax, or in the query or transaction that it spells. */
public final class EdnException extends IllegalArgumentException {

  private final int line;
  private final int column;

  public EdnException(int line, int column, String reason) {
    super("line " + line + ", column " + column + ": " + reason);
    this.line = line;
    this.column = column;
  }

  /** From 1. */
  public int line() {
    return line;
  }

  /** From 1. */
  public int column() {
    return column;
  }
}
