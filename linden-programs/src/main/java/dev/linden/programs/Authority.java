package dev.linden.programs;

import dev.linden.AccessException;
import dev.linden.facts.Facts;

/** Tells an evaluator the rights of programs that came through a server. */
@FunctionalInterface
public interface Authority {

  /**
   * Asked whenever such a program is resumed, so a revoked token stops it there.
   *
   * @param warrant what the server sealed into the submission, such as a token's id
   * @param facts the evaluator's own, with every right
   * @throws AccessException to make the program a dead letter
   */
  Rights rights(String warrant, Facts facts);
}
