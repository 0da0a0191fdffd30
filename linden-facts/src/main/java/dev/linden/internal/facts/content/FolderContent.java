package dev.linden.internal.facts.content;

import dev.linden.StoreException;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Content as files: {@code ab/cdef…} for the hash {@code abcdef…}. Processes may share it. */
public final class FolderContent implements ContentStore {

  private final Path folder;

  public FolderContent(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  @Override
  public Optional<byte[]> read(Hash hash) {
    try {
      return Optional.of(Files.readAllBytes(shelf(hash).resolve(name(hash))));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw StoreException.lasting("cannot read content from " + this + ": " + e, e);
    }
  }

  /** A file that is there already is replaced, which mends it if it was damaged. */
  @Override
  public void write(Map<Hash, byte[]> contents) {
    try {
      Set<Path> shelves = new HashSet<>();
      for (Map.Entry<Hash, byte[]> content : contents.entrySet()) {
        Path shelf = shelf(content.getKey());
        if (shelves.add(shelf)) {
          Disk.makeFolder(shelf);
        }
        Disk.replace(shelf.resolve(name(content.getKey())), content.getValue());
      }
      for (Path shelf : shelves) {
        Disk.sync(shelf);
      }
    } catch (IOException e) {
      throw StoreException.lasting("cannot write content to " + this + ": " + e, e);
    }
  }

  private Path shelf(Hash hash) {
    return folder.resolve(hash.toString().substring(0, 2));
  }

  private static String name(Hash hash) {
    return hash.toString().substring(2);
  }

  @Override
  public String toString() {
    return "the folder " + folder;
  }
}
