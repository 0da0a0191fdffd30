package dev.linden.bench.trial;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.rinda.RindaServer;

/**
 * Serves so many people from memory to Rinda clients, until its input ends: {@code serve COUNT}.
 */
public final class LindenRinda {

  private LindenRinda() {}

  public static void main(String[] args) {
    Dialogue.hold(
        request -> {
          Space space = Linden.open("mem:");
          LindenReads.load(space, request.number(0));
          return Figures.of("port", RindaServer.of(space).start().port());
        });
  }
}
