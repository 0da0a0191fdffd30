package dev.linden.testkit.store;

import static dev.linden.internal.store.Outcome.CONFLICT;
import static dev.linden.internal.store.Outcome.WON;
import static dev.linden.testkit.store.Rows.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Bytes;
import dev.linden.internal.store.LogEntry;
import dev.linden.internal.store.Unit;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs and blobs. */
public abstract class LogContract extends Part {

  protected LogContract(Storage storage) {
    super(storage);
  }

  @Test
  void logIsReadInOrderFromANumber() {
    long large = 1L << 40;
    commit(Stream.of(large, 2L, 0L, 10L).map(n -> Unit.of(entry("a", n))).toArray(Unit[]::new));

    assertThat(store.log("a", 0, 10))
        .extracting(LogEntry::number)
        .containsExactly(0L, 2L, 10L, large);
    assertThat(anotherNode().log("a", 2, 2)).containsExactly(entry("a", 2), entry("a", 10));
    assertThat(store.log("a", large + 1, 10)).isEmpty();
    assertThat(store.log("unknown", 0, 10)).isEmpty();
  }

  @Test
  void eachNameHasItsOwnNumbers() {
    List<String> names = List.of("key", "KEY", "key ", "ke%", "key/é'🌳", "1", "01");
    commit(names.stream().map(name -> Unit.of(entry(name, 1))).toArray(Unit[]::new));

    names.forEach(name -> assertThat(store.log(name, 0, 10)).containsExactly(entry(name, 1)));
  }

  @Test
  void firstEntryKeepsItsNumber() {
    LogEntry empty = new LogEntry("a", 1, Bytes.of(new byte[0]));
    assertThat(append(Unit.of(empty), Unit.of(entry("a", 1)))).containsExactly(WON, CONFLICT);
    assertThat(append(Unit.of(entry("a", 1)))).containsExactly(CONFLICT);
    assertThat(store.log("a", 0, 10)).containsExactly(empty);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3_000_000})
  void blobIsKeptOnceUnderItsHash(int size) {
    byte[] hash = new byte[32];
    byte[] content = new byte[size];
    new Random(size).nextBytes(content);
    assertThat(store.blob(hash)).isEmpty();

    store.putBlob(hash, content);
    store.putBlob(hash, new byte[] {1, 2});

    assertThat(anotherNode().blob(hash).orElseThrow()).isEqualTo(content);
    hash[31] = 1;
    assertThat(store.blob(hash)).isEmpty();
  }

  @Test
  void logsAndBlobsOutliveTheirSlot() {
    commit(Unit.of(entry("a", 1)));
    store.putBlob(new byte[32], new byte[] {7});
    assertThat(store.seal(0) && store.recycle(0)).isTrue();

    assertThat(store.log("a", 0, 10)).containsExactly(entry("a", 1));
    assertThat(store.blob(new byte[32]).orElseThrow()).containsExactly(7);
  }
}
