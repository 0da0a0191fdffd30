package dev.linden.internal.programs.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * One compiled text. Its nodes and lambdas are numbered as they are made, and a stored continuation
 * refers to them by those numbers. Once compiled, it is immutable and shared among threads.
 */
public final class Code {

  /**
   * Rises with any change that would give a stored continuation another meaning: to the numbering,
   * the slots, the library's source or the stored form.
   */
  public static final int LANGUAGE = 1;

  private final String source;
  private final boolean library;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Lambda> lambdas = new ArrayList<>();
  private final List<String> globals = new ArrayList<>();

  public Code(String source, boolean library) {
    this.source = source;
    this.library = library;
  }

  public String source() {
    return source;
  }

  public boolean isLibrary() {
    return library;
  }

  public List<Node> nodes() {
    return nodes;
  }

  /** The first is the program itself. */
  public List<Lambda> lambdas() {
    return lambdas;
  }

  /** The names that {@code def} gives. */
  public List<String> globals() {
    return globals;
  }
}
