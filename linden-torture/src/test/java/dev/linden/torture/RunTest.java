package dev.linden.torture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.torture.fault.Hazard;
import dev.linden.torture.fault.Spell;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Operation;
import dev.linden.torture.history.Verb;
import dev.linden.torture.rig.Brand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** A short run on each database. One that fails keeps its history. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class RunTest {

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void everyRuleHoldsOnSqlite() throws Exception {
    run(Brand.SQLITE, EnumSet.of(Hazard.KILL, Hazard.STOP, Hazard.SNAPSHOT, Hazard.FULL_DISK));
  }

  @Test
  void everyRuleHoldsOnPostgres() throws Exception {
    run(Brand.POSTGRES, EnumSet.complementOf(EnumSet.of(Hazard.FLOOD, Hazard.BACKLOG)));
  }

  private void run(Brand brand, Set<Hazard> hazards) throws Exception {
    Plan plan =
        new Plan(
            brand,
            1,
            2,
            hazards,
            new Spell(1000, 2500),
            Duration.ofSeconds(8),
            2000,
            0,
            Duration.ofMinutes(4));
    Summary summary = Run.of(plan, folder, System.out);
    System.out.println(summary);

    assertThat(summary.passed()).as("%s%nThe history is in %s", summary, folder).isTrue();
    assertThat(summary.history().operations().stream().filter(Operation::ok).map(Operation::verb))
        .contains(Verb.PUT, Verb.READ, Verb.TAKE, Verb.CONSUME, Verb.DONE);
    assertThat(summary.history().all(Note.Audited.class)).isNotEmpty();
    assertThat(summary.history().all(Note.Trace.class)).isNotEmpty();
    assertThat(ProcessHandle.current().children().map(child -> child.info().toString()))
        .noneMatch(command -> command.contains("linden-torture"));
  }
}
