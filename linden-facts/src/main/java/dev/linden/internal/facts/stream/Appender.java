package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
import dev.linden.internal.facts.journal.Journal;
import dev.linden.internal.facts.journal.Log;
import java.util.List;

/** Commits entries to the end of a chain. The caller holds its pen. */
final class Appender {

  private final Journal journal;
  private final Register register;
  private final Publisher publisher;

  Appender(Journal journal, Register register, Publisher publisher) {
    this.journal = journal;
    this.register = register;
    this.publisher = publisher;
  }

  /**
   * Returns false if another process got there first.
   *
   * @param after the stream with these entries
   */
  boolean append(Chain chain, List<Sealed> entries, State after) {
    long first = entries.get(0).entry().t();
    if (first == 1) {
      register.enter(chain.name);
    }
    List<Bytes> bodies = entries.stream().map(Sealed::encode).toList();
    if (!journal.append(Log.entries(chain.name), first, bodies)) {
      return false;
    }
    publisher.grew(chain, chain.advance(after));
    return true;
  }
}
