package dev.linden.programs;

/** A program has died: of an error that it did not catch, or for want of fuel. */
public final class ProgramException extends RuntimeException {

  private final int line;
  private final int column;

  public ProgramException(int line, int column, String reason) {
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
