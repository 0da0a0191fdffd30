package dev.linden.internal.ring;

import dev.linden.StoreException;
import dev.linden.internal.store.Layout;
import dev.linden.internal.store.Position;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Outage;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Takes the oldest slot into the archive, a page at a time. The archive itself says how far that
 * has got, so any number of nodes may be at it, or die midway. Thread-safe.
 */
final class Archiver {

  enum Progress {
    /** The slot is archived, or need not be. */
    CLEAR,
    UNDER_WAY,
    /** This node cannot go on for now. */
    HELD_UP
  }

  /** What an open book is for. */
  private record Task(ArchiveSetting setting, int slot) {}

  private final Store store;
  private final ArchiveLog log;
  private final Outage outage = new Outage("archiving the oldest slot");

  private @Nullable Task task;
  private Archivist.@Nullable Book book;
  private Position reached = Position.START;

  /** Ahead of what is reached, past pages that had nothing to add. */
  private Position scanned = Position.START;

  Archiver(ArchiveLog log) {
    this.store = log.store();
    this.log = log;
  }

  /** An archive that fails keeps the slot, and must not keep the ring from its other moves. */
  synchronized Progress advance(Layout.Slot slot) {
    Progress progress = Progress.HELD_UP;
    try {
      Optional<ArchiveSetting> setting = log.setting();
      progress =
          setting.isEmpty()
              ? Progress.CLEAR
              : addPage(
                  open(new Task(setting.get(), slot.number())), slot, setting.get().withData());
      outage.succeeded();
    } catch (RuntimeException e) {
      outage.failed(e);
    }
    if (progress != Progress.UNDER_WAY) {
      close();
    }
    return progress;
  }

  private Archivist.Book open(Task wanted) {
    if (book == null || !wanted.equals(task)) {
      close();
      book = archivist().open(store, wanted.setting().stream());
      task = wanted;
      log.begin(wanted.slot(), wanted.setting().stream());
      reached = book.reached(wanted.slot());
      scanned = reached;
    }
    return book;
  }

  private static Archivist archivist() {
    String lack =
        "this node lacks linden-facts, so the slot stays until a node that has it runs, such as linden serve";
    return ServiceLoader.load(Archivist.class, Archiver.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> StoreException.lasting(lack, null));
  }

  private Progress addPage(Archivist.Book into, Layout.Slot slot, boolean withData) {
    if (!reached.equals(Position.END)) {
      Remains page = Remains.of(store, slot, scanned, withData);
      if (page.end().equals(Position.END) || !page.remnants().isEmpty()) {
        if (!into.add(slot.number(), reached, page.end(), page.remnants())) {
          return Progress.HELD_UP; // Another node is at it.
        }
        reached = page.end();
      }
      scanned = page.end();
    }
    return reached.equals(Position.END) ? Progress.CLEAR : Progress.UNDER_WAY;
  }

  /** Lets go of the archive, until it is next needed. */
  synchronized void close() {
    Archivist.Book open = book;
    book = null;
    if (open != null) {
      open.close();
    }
  }
}
