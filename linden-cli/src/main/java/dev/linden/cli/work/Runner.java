package dev.linden.cli.work;

import dev.linden.Job;
import dev.linden.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;

/** Runs the command for one job, and makes the job's outcome of how it ended. */
record Runner(Program program, Exchange exchange, Shift shift, Tally tally)
    implements Worker.Handler {

  /** The statuses of a process that SIGHUP, SIGINT or SIGTERM killed. */
  private static final Set<Integer> SIGNALLED = Set.of(128 + 1, 128 + 2, 128 + 15);

  @Override
  public void handle(Job job) throws InterruptedException {
    tally.started();
    try {
      settle(job, program.run(job.entry(), exchange.input(job.entry())));
    } catch (IOException e) {
      job.release(Duration.ZERO);
      if (!shift.wasJustSignalled()) {
        shift.giveUp(e);
      }
    } catch (InterruptedException e) {
      if (!job.isLost()) {
        throw e; // The worker was aborted, and releases the tuple.
      }
      String why = "its claim timed out, lapsed or was cancelled, so the command was ended";
      job.fail(why);
      shift.failed(job, why);
    } finally {
      tally.ended();
    }
  }

  private void settle(Job job, Run.Ending ending) throws InterruptedException {
    if (ending.status() == 0 || ending.output().length > Run.MAX_OUTPUT) {
      complete(job, ending.output());
    } else if (SIGNALLED.contains(ending.status()) && shift.wasJustSignalled()) {
      // The signal was meant for us, and caught the command before it had left our process group.
      job.release(Duration.ZERO);
    } else {
      String status = "exit status " + ending.status();
      String errors = ending.errors();
      job.fail(errors.isEmpty() ? status : status + ": " + errors);
      shift.failed(
          job,
          errors.isEmpty()
              ? status
              : status + ": " + errors.substring(errors.lastIndexOf('\n') + 1));
    }
  }

  private void complete(Job job, byte[] output) {
    try {
      exchange.tuples(output).forEach(job::put);
      tally.succeeded();
    } catch (IllegalArgumentException e) {
      String error = String.valueOf(e.getMessage());
      job.reject(error);
      shift.failed(job, error);
    }
  }
}
