package dev.linden.torture.node;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.StoreException;
import dev.linden.programs.Evaluator;
import dev.linden.programs.Programs;
import dev.linden.torture.history.Journal;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Note;
import dev.linden.torture.history.Relay;
import dev.linden.torture.history.Terms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * A node's process. It works until a line comes on its input, then drains the space until its input
 * ends.
 */
public final class NodeMain {

  private static final int CLIENTS = 16;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** Each waiting program wakes every second, so an unbounded pile of them would never drain. */
  private static final int MOST_UNDER_WAY = 100;

  private final int number;
  private final Journal journal;
  private final Recorder recorder;
  private final CountDownLatch putting = new CountDownLatch(CLIENTS + 1);
  private volatile boolean draining;
  private volatile boolean stopping;

  private NodeMain(int number, Journal journal) {
    this.number = number;
    this.journal = journal;
    this.recorder = new Recorder(journal, number);
  }

  /**
   * Takes the history's folder, the node's number, the run's origin, a seed, the space's URL and
   * the URL for the application's own connections.
   */
  public static void main(String[] arguments) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace(System.err);
          Runtime.getRuntime().halt(1);
        });
    int number = Integer.parseInt(arguments[1]);
    // Left open, since the end of a process is no time to lose a note.
    Journal journal = new Journal(Path.of(arguments[0]), number, Long.parseLong(arguments[2]));
    new NodeMain(number, journal)
        .run(new Random(Long.parseLong(arguments[3])), arguments[4], arguments[5]);
  }

  private void run(Random seeds, String spaceUrl, String ownUrl)
      throws IOException, InterruptedException {
    try (Books books = new Books(ownUrl, new Dice(seeds.nextLong(), recorder));
        Space space = open(spaceUrl)) {
      Jobs jobs = new Jobs(recorder, new Dice(seeds.nextLong(), recorder), books, () -> draining);
      persist(() -> jobs.start(space, "worker-" + number));
      List<Thread> threads =
          new ArrayList<>(List.of(new Thread(this::report), new Thread(() -> evaluate(space))));
      for (int i = 0; i < CLIENTS; i++) {
        Client client = new Client(space, recorder, new Dice(seeds.nextLong(), recorder), books);
        threads.add(new Thread(() -> work(client), "client-" + i));
      }
      threads.forEach(Thread::start);
      while (System.in.read() >= 0) {
        draining = true;
      }
      stopping = true;
      for (Thread thread : threads) {
        thread.join();
      }
    }
  }

  private Space open(String url) {
    while (true) {
      long began = journal.now();
      Space space = null;
      try {
        space = Linden.at(url).as("node-" + number).existing().open();
        space.tryRead(Kind.TASK.template());
        journal.write(new Note.Start(number, began, journal.now() - began));
        return space;
      } catch (StoreException e) {
        recorder.inspect(e);
        if (space != null) {
          space.close();
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  /** Starting a worker writes to the space, and so fails in a long outage as any call does. */
  private void persist(Runnable action) {
    while (true) {
      try {
        action.run();
        return;
      } catch (StoreException e) {
        recorder.inspect(e);
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  /** Runs an evaluator, and submits a program now and then. */
  private void evaluate(Space space) {
    List<Evaluator> started = new ArrayList<>();
    persist(() -> started.add(Evaluator.on(space).threads(3).lease(Terms.LEASE).start()));
    Programs programs = Programs.on(space);
    while (!draining && !stopping) {
      long run = recorder.nextId();
      AtomicBoolean room = new AtomicBoolean();
      persist(() -> room.set(Relay.underWay(space) < MOST_UNDER_WAY));
      if (room.get()) {
        persist(() -> programs.eval(Relay.program(run)));
        journal.write(new Note.Submitted(run));
      }
      LockSupport.parkNanos(10 * PAUSE_NANOS);
    }
    putting.countDown();
    while (!stopping) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    started.forEach(Evaluator::close);
  }

  private void work(Client client) {
    while (!draining && !stopping) {
      client.act();
    }
    putting.countDown();
    while (!stopping) {
      client.drain();
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private void report() {
    while (!stopping) {
      Status.Phase phase = putting.getCount() == 0 ? Status.Phase.DRAINING : Status.Phase.WORKING;
      System.out.println(new Status(phase, recorder.calls(), System.currentTimeMillis()));
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }
}
