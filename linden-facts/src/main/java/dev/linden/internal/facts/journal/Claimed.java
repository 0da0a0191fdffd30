package dev.linden.internal.facts.journal;

import dev.linden.internal.facts.content.Disk;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;

/** Files that only the first of several processes gets to make. */
public final class Claimed {

  private Claimed() {}

  /**
   * Makes a file durably, all or none.
   *
   * @param secret whether only its owner may read it
   * @return false if it was there
   */
  public static boolean create(Path file, byte[] content, boolean secret) throws IOException {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    Path draft =
        secret
            ? Files.createTempFile(folder, ".", ".tmp")
            : folder.resolve("." + UUID.randomUUID() + ".tmp");
    try {
      try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
        out.write(content);
        out.getFD().sync();
      }
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException e) {
      return false;
    } finally {
      Files.deleteIfExists(draft);
    }
    Disk.sync(folder);
    return true;
  }
}
