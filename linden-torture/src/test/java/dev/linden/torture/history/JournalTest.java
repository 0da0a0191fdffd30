package dev.linden.torture.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.linden.Event;
import dev.linden.Put;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {

  private static final Note.Call CALL =
      new Note.Call(
          1,
          0,
          Verb.DONE,
          null,
          List.of(new Held(2, 3)),
          List.of(new Item(4, Kind.KEYED, 0, -1, 5)),
          true);
  private static final Note.Reply REPLY =
      new Note.Reply(
          1, 9, Outcome.OK, List.of(), List.of(new Put(new UUID(1, 2), true)), "two\nlines");

  @TempDir Path folder;

  @Test
  void notesComeBackAsTheyWereWritten() throws IOException {
    Note.Audited step = new Note.Audited(2, 0, Event.DONE, 0, -7);
    write(CALL, step, REPLY);
    History history = History.read(folder);
    assertThat(history.operations()).containsExactly(new Operation(CALL, REPLY));
    assertThat(history.all(Note.Audited.class)).containsExactly(step);
  }

  @Test
  void aReplyThatAKillToreLeavesTheOutcomeUnknown() throws IOException {
    write(CALL, REPLY);
    String whole = Files.readString(file());
    for (int length = whole.indexOf('\n') + 1; length < whole.length() - 1; length++) {
      Files.writeString(file(), whole.substring(0, length));
      assertThat(History.read(folder).operations()).containsExactly(new Operation(CALL, null));
    }
  }

  @Test
  void damageBeforeTheLastLineIsAnError() throws IOException {
    Files.writeString(file(), "{\"note\n");
    write(CALL);
    assertThatIOException().isThrownBy(() -> History.read(folder)).withMessageContaining("damaged");
  }

  private void write(Note... notes) throws IOException {
    try (Journal journal = new Journal(folder, 1, 0)) {
      List.of(notes).forEach(journal::write);
    }
  }

  private Path file() {
    return folder.resolve("node-1.jsonl");
  }
}
