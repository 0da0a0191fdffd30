package dev.linden.bench.peers;

/** The least that a Java program can do. */
public final class Nothing {

  private Nothing() {}

  public static void main(String[] args) {}
}
