package dev.linden.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Some {@link Racer} processes on one space. */
public final class Racers implements AutoCloseable {

  private final String where;
  private final Path scratch;
  private final List<Process> processes = new ArrayList<>();

  public Racers(Object where, Path scratch) {
    this.where = where.toString();
    this.scratch = scratch;
  }

  /** Has them all open the space at one moment. */
  public List<Process> start(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      processes.add(Racer.start(where, scratch));
    }
    for (Process process : processes) {
      assertThat(process.inputReader().readLine()).isEqualTo("ready");
    }
    for (Process process : processes) {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
    }
    return processes;
  }

  /** Lets them finish. */
  public void assertEachTupleEndsOnce() throws IOException, InterruptedException {
    List<Integer> ended = new ArrayList<>();
    for (Process process : processes) {
      process.getOutputStream().close();
      process.inputReader().lines().map(Integer::valueOf).forEach(ended::add);
      assertThat(process.waitFor()).isZero();
    }
    assertThat(ended).hasSize(Racer.TUPLES).doesNotHaveDuplicates();
  }

  @Override
  public void close() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
