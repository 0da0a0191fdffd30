package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
import dev.linden.internal.facts.journal.Journal;
import dev.linden.internal.facts.journal.Log;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The names of a journal's streams. A name is entered just before its stream's first entry. */
final class Register {

  private static final int PAGE = 1024;

  private final Journal journal;
  private final Set<String> entered = new HashSet<>();
  private final SortedSet<String> begun = new TreeSet<>();
  private long read;

  Register(Journal journal) {
    this.journal = journal;
  }

  synchronized void enter(String stream) {
    List<Bytes> name = List.of(Bytes.of(stream.getBytes(StandardCharsets.UTF_8)));
    do {
      catchUp();
    } while (!entered.contains(stream)
        && !begun.contains(stream)
        && !journal.append(Log.NAMES, read, name));
  }

  synchronized List<String> names() {
    catchUp();
    for (String stream : journal.begun(List.copyOf(entered))) {
      entered.remove(stream);
      begun.add(stream);
    }
    return List.copyOf(begun);
  }

  private void catchUp() {
    List<Bytes> page;
    do {
      page = journal.read(Log.NAMES, read, PAGE);
      page.forEach(name -> entered.add(new String(name.toArray(), StandardCharsets.UTF_8)));
      read += page.size();
    } while (page.size() == PAGE);
  }
}
