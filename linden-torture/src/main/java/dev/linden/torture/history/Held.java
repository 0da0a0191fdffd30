package dev.linden.torture.history;

/** A claim: the tuple's name, and the id of the take that returned it. */
public record Held(long name, long take) {

  @Override
  public String toString() {
    return name + " of take " + take;
  }
}
