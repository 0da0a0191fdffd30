package dev.linden.internal.server.board.figure;

/**
 * A request that wants answers.
 *
 * @param since its arrival, by {@link System#nanoTime}; a look that began later is new enough
 * @param waits whether it is worth a moment's wait for a new answer, as when a person opens a page
 */
public record Asker(long since, boolean waits) {

  public static Asker now(boolean waits) {
    return new Asker(System.nanoTime(), waits);
  }
}
