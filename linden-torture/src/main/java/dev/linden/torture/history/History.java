package dev.linden.torture.history;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** All that a run recorded. */
public final class History {

  private final List<Operation> operations = new ArrayList<>();
  private final Map<Class<?>, List<Note>> notes = new HashMap<>();
  private final Map<Long, Note.Call> unanswered = new HashMap<>();

  private History() {}

  /** From notes in which each reply follows its call. */
  public static History of(List<Note> notes) {
    History history = new History();
    notes.forEach(history::add);
    return history.finish();
  }

  /** From the journals in a folder. */
  public static History read(Path folder) throws IOException {
    History history = new History();
    Journal.readAll(folder, history::add);
    return history.finish();
  }

  private void add(Note note) {
    if (note instanceof Note.Call call) {
      unanswered.put(call.id(), call);
    } else if (note instanceof Note.Reply reply) {
      operations.add(new Operation(Objects.requireNonNull(unanswered.remove(reply.id())), reply));
    } else {
      notes.computeIfAbsent(note.getClass(), type -> new ArrayList<>()).add(note);
    }
  }

  private History finish() {
    unanswered.values().forEach(call -> operations.add(new Operation(call, null)));
    operations.sort(Comparator.comparingLong(Operation::called));
    return this;
  }

  /** In the order of their calls. */
  public List<Operation> operations() {
    return Collections.unmodifiableList(operations);
  }

  /** The notes of a type other than calls and replies. */
  public <N extends Note> Stream<N> all(Class<N> type) {
    return notes.getOrDefault(type, List.of()).stream().map(type::cast);
  }
}
