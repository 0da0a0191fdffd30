package dev.linden.internal.facts.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.linden.StoreException;
import dev.linden.facts.ContentException;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContentStoreTest {

  private static final byte[] CONTENT = {1, 2, 3};

  @TempDir Path folder;

  @Test
  void folderIsMadeOnlyByAWriteAndThenHoldsOneFileForEachContent() throws IOException {
    Path inner = folder.resolve("a/b");
    assertThat(ContentStore.inFolder(inner).read(Hash.of(CONTENT))).isEmpty();
    assertThat(inner).doesNotExist();

    IntStream.range(0, 8).parallel().forEach(i -> ContentStore.inFolder(inner).put(CONTENT));

    assertThat(ContentStore.inFolder(inner).get(Hash.of(CONTENT))).isEqualTo(CONTENT);
    try (Stream<Path> files = Files.walk(inner)) {
      assertThat(files.filter(Files::isRegularFile)).hasSize(1);
    }
  }

  @Test
  void changedFileIsRefusedByNameUntilItIsPutAgain() throws IOException {
    ContentStore store = ContentStore.inFolder(folder);
    Hash hash = store.put(CONTENT);
    String hex = hash.toString();
    Files.write(folder.resolve(hex.substring(0, 2)).resolve(hex.substring(2)), new byte[] {1, 2});

    assertThatExceptionOfType(ContentException.class)
        .isThrownBy(() -> store.get(hash))
        .withMessageContainingAll(hex, folder.toString(), "tampered")
        .matches(e -> e.kind() == ContentException.Kind.TAMPERED && e.hash().equals(hash));
    assertThat(store.get(store.put(CONTENT))).isEqualTo(CONTENT);
  }

  @Test
  void missingContentIsNamed() {
    ContentStore store = ContentStore.inMemory();
    assertThatExceptionOfType(ContentException.class)
        .isThrownBy(() -> store.get(Hash.of(CONTENT)))
        .withMessageContainingAll(Hash.of(CONTENT).toString(), "missing");
  }

  @Test
  void fileInTheFoldersPlaceIsNamed() throws IOException {
    Path file = Files.createFile(folder.resolve("taken"));
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> ContentStore.inFolder(file).put(CONTENT))
        .withMessageStartingWith("cannot write content to the folder " + file);
  }
}
