package dev.linden.internal.facts.space;

import dev.linden.Symbol;
import dev.linden.facts.Changes;
import dev.linden.facts.FactStream;
import dev.linden.facts.Facts;
import dev.linden.facts.TransactionException;
import dev.linden.internal.facts.source.Lookups;
import dev.linden.internal.facts.source.Source;
import dev.linden.internal.facts.transact.Db;
import dev.linden.internal.ring.Archivist;
import dev.linden.internal.ring.Remnant;
import dev.linden.internal.store.Position;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An archive as a stream. Each slot is an entity that says how far it is archived, and every
 * transaction moves that on by {@code :db/cas}: so of two nodes that add one page, one fails.
 */
public final class ArchiveBook implements Archivist.Book {

  static final Symbol SLOT = new Symbol("archive/slot");
  private static final Symbol REACHED = new Symbol("archive/reached");
  private static final String COMPLETE = "end";

  private final Facts facts;
  private final FactStream stream;

  /** It closes the facts. */
  public ArchiveBook(Facts facts, String stream) {
    this.facts = facts;
    this.stream = facts.stream(stream);
  }

  /** Starts the stream, unless it is an archive already. */
  public void found() {
    Source source = stream.database().source();
    if (source.attribute(SLOT) == null) {
      if (stream.key().isPresent()) {
        throw new IllegalArgumentException(
            "the stream \"" + stream.name() + "\" holds other facts, and so cannot be the archive");
      }
      stream.transact(
          Changes.ofForms(
              List.of(ArchivePage.declaration(SLOT), ArchivePage.declaration(REACHED))));
    }
  }

  @Override
  public Position reached(int slot) {
    Lookups lookups = new Lookups(stream.database().source());
    Long entity = lookups.entity(List.of(SLOT, (long) slot));
    if (entity == null) {
      return Position.START;
    }
    Object reached =
        lookups.value(entity, Objects.requireNonNull(lookups.source().attribute(REACHED)));
    String[] parts = String.valueOf(reached).split(" ", 2);
    return COMPLETE.equals(reached)
        ? Position.END
        : new Position(Integer.parseInt(parts[0]), UUID.fromString(parts[1]));
  }

  private static @Nullable String text(Position position) {
    if (position.equals(Position.START)) {
      return null;
    }
    return position.equals(Position.END) ? COMPLETE : position.priority() + " " + position.id();
  }

  @Override
  public boolean add(int slot, Position from, Position to, List<Remnant> remnants) {
    ArchivePage page = new ArchivePage(stream.database().source());
    page.add("slot", SLOT, (long) slot);
    page.forms.add(Arrays.asList(Db.CAS, "slot", REACHED, text(from), text(to)));
    remnants.forEach(page::add);
    try {
      stream.transact(Changes.ofForms(page.forms));
      return true;
    } catch (TransactionException e) {
      if (reached(slot).equals(from)) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public void close() {
    facts.close();
  }
}
