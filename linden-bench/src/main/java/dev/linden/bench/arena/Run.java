package dev.linden.bench.arena;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One turn of one contender. Its processes end with it. */
public final class Run implements AutoCloseable {

  private static final Path PROFILES = Path.of(".build", "bench", "profiles").toAbsolutePath();

  private final Arena arena;
  private final String name;
  private final boolean profiled;
  private final List<Child> children = new ArrayList<>();

  Run(Arena arena, String name, boolean profiled) {
    this.arena = arena;
    this.name = name;
    this.profiled = profiled;
  }

  public Child start(Program program) {
    return startUnprofiled(profiled ? recorded(program) : program);
  }

  /** For a program that is not Java. */
  public Child startUnprofiled(Program program) {
    Child child = new Child(name, program);
    children.add(child);
    return child;
  }

  /** A new PostgreSQL database. Close one before asking for the next. */
  public PostgresDatabase postgres() {
    return new PostgresDatabase(arena.postgres(), profiled);
  }

  /** A place for a new SQLite file. */
  public SqliteDatabase sqlite() {
    return new SqliteDatabase();
  }

  private Program recorded(Program program) {
    try {
      String prefix = name.toLowerCase(Locale.ROOT).replaceAll("\\W+", "-") + "-";
      Path file = Files.createTempFile(Files.createDirectories(PROFILES), prefix, ".jfr");
      System.err.println("  process " + (children.size() + 1) + " records " + file);
      return program.with(
          "-XX:StartFlightRecording=settings=profile,filename=" + file,
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:+DebugNonSafepoints",
          "-Xlog:jfr+startup=off");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    children.forEach(Child::close);
  }
}
