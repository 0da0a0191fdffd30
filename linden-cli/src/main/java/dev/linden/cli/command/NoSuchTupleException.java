package dev.linden.cli.command;

import dev.linden.Entry;
import java.util.UUID;

/** An id names no tuple, or none that the command can act on. */
final class NoSuchTupleException extends RuntimeException {

  NoSuchTupleException(UUID id) {
    super("there is no tuple " + id + " in this space");
  }

  NoSuchTupleException(Entry entry, String verb) {
    super(entry.id() + " is " + entry.state() + ": nothing to " + verb);
  }
}
