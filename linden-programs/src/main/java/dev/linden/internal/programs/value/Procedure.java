package dev.linden.internal.programs.value;

/** A function as a value. It can be called and stored, but not compared or sent out. */
public interface Procedure {

  String name();
}
