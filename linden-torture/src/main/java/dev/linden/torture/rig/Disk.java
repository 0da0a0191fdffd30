package dev.linden.torture.rig;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A scratch folder, with a folder in it for the database, which may be a tmpfs that can be filled.
 * Both are removed at {@link #close}, or when the JVM ends in any way.
 */
public final class Disk implements AutoCloseable {

  /** Waits for the end of its input, which comes even when the JVM is killed. */
  private static final String CLEAN_UP =
      "trap '' INT TERM HUP; read -r _; umount -l \"$1/data\";"
          + " rm -rf \"$1\" || { sleep 2; rm -rf \"$1\"; }";

  private static final long ROOMY = 3L << 30;
  private static final int MARGIN = 16 << 20;

  private final Children children;
  private final Path scratch = Files.createTempDirectory("linden-torture");
  private final Path data = Files.createDirectory(scratch.resolve("data"));
  private final Process cleaner;
  private boolean mounted;

  Disk(Children children) throws IOException {
    this.children = children;
    cleaner =
        new ProcessBuilder("sh", "-c", CLEAN_UP, "sh", scratch.toString())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    if (Children.ROOT) {
      for (Path folder : List.of(scratch, data)) {
        Files.setOwner(
            folder,
            folder
                .getFileSystem()
                .getUserPrincipalLookupService()
                .lookupPrincipalByName(Children.STAND_IN));
      }
    }
  }

  /** Never full. */
  public Path scratch() {
    return scratch;
  }

  Path data() {
    return data;
  }

  /** Puts the database's folder on a tmpfs, if this user may. */
  void tryToMount() throws Exception {
    ProcessBuilder mount =
        children.command("mount", "-t", "tmpfs", "-o", "size=" + ROOMY, "tmpfs", data.toString());
    mounted = children.start(mount).waitFor() == 0;
  }

  public boolean canFill() {
    return mounted;
  }

  /** Shrinks the tmpfs to a little over what it holds. */
  public void shrink() throws Exception {
    FileStore store = Files.getFileStore(data);
    Waiting.until(
        "the tmpfs to shrink",
        () -> resize(store.getTotalSpace() - store.getUnallocatedSpace() + MARGIN));
  }

  /** Takes up whatever room a shrunken tmpfs has. */
  public void fill() throws IOException {
    if (!mounted) {
      throw new IllegalStateException("only a tmpfs of the run's own may be filled");
    }
    try (OutputStream filler = new FileOutputStream(data.resolve("filler").toFile(), true)) {
      byte[] block = new byte[1 << 16];
      while (true) {
        filler.write(block);
      }
    } catch (IOException e) {
      if (!Files.exists(data.resolve("filler"))) {
        throw e;
      }
    }
  }

  public void makeRoom() throws Exception {
    Waiting.until("the tmpfs to grow", () -> resize(ROOMY));
    Files.deleteIfExists(data.resolve("filler"));
  }

  private boolean resize(long bytes) throws Exception {
    ProcessBuilder remount =
        children.command("mount", "-o", "remount,size=" + bytes, data.toString());
    return children.start(remount).waitFor() == 0;
  }

  @Override
  public void close() throws IOException {
    cleaner.getOutputStream().close();
    cleaner.onExit().join();
  }
}
