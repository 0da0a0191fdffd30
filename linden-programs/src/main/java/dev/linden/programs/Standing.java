package dev.linden.programs;

import dev.linden.Entry;
import dev.linden.State;
import dev.linden.internal.programs.stored.Kinds;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where an unfinished program stands.
 *
 * @param entry the tuple that carries it; its state says whether it is running or dead
 * @param program the id that {@link Programs#eval} returned
 * @param line of the form that it is at, from 1, and so {@code column}
 * @param effect what it waits for or is about to do, such as {@code take}; null for none
 * @param argument the effect's first, such as its template, as short EDN
 * @param locals the variables in scope there, each as short EDN
 * @param until when it stops waiting; null for never
 */
public record Standing(
    Entry entry,
    UUID program,
    String owner,
    String source,
    int line,
    int column,
    @Nullable String effect,
    @Nullable String argument,
    Map<String, String> locals,
    long fuel,
    @Nullable Instant until) {

  /** {@code waiting}, or else the state of its tuple. */
  public String state() {
    boolean waits = entry.state() == State.READY && Kinds.is(Kinds.WAITING, entry);
    return waits ? "waiting" : entry.state().toString();
  }
}
