package dev.linden.cli.command;

import dev.linden.Entry;
import java.util.UUID;

/** What a command was to act on, or waited for, is not there. */
final class NotFoundException extends RuntimeException {

  NotFoundException(String message) {
    super(message);
  }

  NotFoundException(UUID id) {
    super("there is no tuple " + id + " in this space");
  }

  NotFoundException(Entry entry, String verb) {
    super(entry.id() + " is " + entry.state() + ": nothing to " + verb);
  }
}
