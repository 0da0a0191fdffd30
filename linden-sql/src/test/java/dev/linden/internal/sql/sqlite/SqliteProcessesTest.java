package dev.linden.internal.sql.sqlite;

import static dev.linden.Event.DONE;
import static dev.linden.internal.sql.sqlite.Spaces.commit;
import static dev.linden.internal.sql.sqlite.Spaces.open;
import static dev.linden.testkit.store.Rows.put;
import static dev.linden.testkit.store.Rows.tuple;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.internal.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteProcessesTest {

  @TempDir Path folder;

  private final List<Process> processes = new ArrayList<>();

  @AfterEach
  void endProcesses() {
    processes.forEach(Process::destroyForcibly);
  }

  @Test
  void tenProcessesStartOnAMissingFileAndEachTupleEndsOnce() throws Exception {
    Path file = folder.resolve("jobs.db");
    startRacers(file, 10);

    List<Integer> ended = new ArrayList<>();
    for (Process process : processes) {
      process.getOutputStream().close();
      process.inputReader().lines().map(Integer::valueOf).forEach(ended::add);
      assertThat(process.waitFor()).isZero();
    }

    assertThat(ended).hasSize(Racer.TUPLES).doesNotHaveDuplicates();
    try (Store store = open(file, "default", false)) {
      assertThat(store.follow(store.origin(), true).changes()).hasSize(2 * Racer.TUPLES);
    }
  }

  @Test
  void whatAKilledProcessAcknowledgedIsKept() throws Exception {
    Path file = folder.resolve("jobs.db");
    startRacers(file, 1);
    Process racer = processes.get(0);
    for (int number = 0; number < 10; number++) {
      assertThat(racer.inputReader().readLine()).isEqualTo(String.valueOf(number));
    }
    racer.destroyForcibly().waitFor();

    try (Store store = open(file, "default", false)) {
      assertThat(store.endings().get(DONE)).isGreaterThanOrEqualTo(10);
      commit(store, put(tuple(Racer.TUPLES)));
    }
  }

  private void startRacers(Path file, int count) throws IOException {
    for (int i = 0; i < count; i++) {
      processes.add(Racer.start(file, folder));
    }
    for (Process process : processes) {
      assertThat(process.inputReader().readLine()).isEqualTo("ready");
    }
    for (Process process : processes) {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
    }
  }
}
