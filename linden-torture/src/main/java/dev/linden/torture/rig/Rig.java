package dev.linden.torture.rig;

import dev.linden.Limit;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.torture.history.Journal;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Terms;
import dev.linden.torture.node.Books;
import dev.linden.torture.node.Recorder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A database with a space in it, and a fleet for that space. Closing it leaves only the history.
 */
public final class Rig implements AutoCloseable {

  private final Deque<AutoCloseable> parts = new ArrayDeque<>();
  private final Path history;
  private final Journal journal;
  private final Recorder recorder;
  private final Children children;
  private final Disk disk;
  private final Database database;
  private final Space space;
  private final Fleet fleet;

  /** {@code fillable} asks for a disk that can be filled, which not every user can have. */
  public Rig(Brand brand, Path history, long seed, boolean fillable) throws Exception {
    this.history = history;
    try {
      journal = own(new Journal(history, 0, System.nanoTime()));
      recorder = new Recorder(journal, 0);
      children = new Children();
      // The processes end before their files are removed.
      disk = own(new Disk(children));
      own(children);
      if (fillable) {
        disk.tryToMount();
      }
      database =
          own(
              brand == Brand.POSTGRES
                  ? new Postgres(children, disk, history)
                  : new SqliteFile(disk.data().resolve("space.db")));
      space = own(Linden.open(database.url()));
      furnish(space);
      Books.create(database.url());
      fleet = own(new Fleet(children, journal, history, disk.scratch(), seed));
    } catch (Exception e) {
      closeAll(parts);
      throw e;
    }
  }

  private <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }

  private static void furnish(Space space) {
    space.dials(Terms.DIALS);
    space.limit(Limit.of(Kind.LIMITED.template()).per("group").running(Terms.RUNNING));
    space.limit(Limit.of(Kind.ORDERED.template()).per("group").inOrder());
    space.limit(
        Limit.of(Kind.PACED.template()).per("group").rate(Terms.RATE.count(), Terms.RATE.per()));
  }

  /** The folder of the journals and logs. */
  public Path history() {
    return history;
  }

  /** The run's own, as node 0. */
  public Journal journal() {
    return journal;
  }

  public Recorder recorder() {
    return recorder;
  }

  public Children children() {
    return children;
  }

  public Disk disk() {
    return disk;
  }

  public Database database() {
    return database;
  }

  /** Only for a rig on PostgreSQL. */
  public Postgres postgres() {
    return (Postgres) database;
  }

  /** A node in the run's own process. */
  public Space space() {
    return space;
  }

  public Fleet fleet() {
    return fleet;
  }

  @Override
  public void close() {
    closeAll(parts);
  }

  private static void closeAll(Deque<AutoCloseable> parts) {
    for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
      try {
        part.close();
      } catch (Exception e) {
        System.err.println("could not close " + part + ": " + e);
      }
    }
  }
}
