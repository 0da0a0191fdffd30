package dev.linden.internal.worker;

import dev.linden.internal.thread.Outage;
import dev.linden.internal.thread.Threads;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a bounded number of jobs at once, and keeps a short line of those claimed ahead. */
final class Floor {

  /** A claim that has stood in line this long is given back, for whoever has a thread free. */
  private static final long STALE = TimeUnit.MILLISECONDS.toNanos(500);

  /** Room for claims that start at once, and for those that would wait. */
  record Room(int free, int ahead) {}

  private final int jobs;
  private final Executor executor;
  private final Clerk clerk;
  private final Pace pace;
  private final Outage outage;
  private final Deque<Attempt> line = new ArrayDeque<>();
  private final Set<Runner> runners = new HashSet<>();

  /**
   * The fetchers that wait for room, in turn; and those that take, with the room they were given.
   */
  private final Deque<Thread> turns = new ArrayDeque<>();

  private final Map<Thread, Room> taking = new HashMap<>();
  private int fetchers;
  private boolean eager;
  private volatile boolean stopping;

  Floor(Settings settings, Executor executor, Clerk clerk) {
    this.jobs = settings.jobs();
    this.fetchers = settings.routes().size();
    this.executor = executor;
    this.clerk = clerk;
    this.pace = new Pace(jobs);
    this.outage = new Outage("starting a job of " + settings.name());
  }

  /**
   * Waits for a fetcher's turn and for room; null once it should end. Until it calls {@link
   * #accept}, an interrupt tells it that the room is gone.
   *
   * @param plenty whether its last take found something, so that claiming ahead may be worth it
   */
  synchronized @Nullable Room awaitRoom(boolean plenty) {
    turns.add(Thread.currentThread());
    try {
      while (!stopping) {
        releaseStale();
        if (Thread.currentThread().equals(turns.peek())) {
          eager = plenty;
          Room room = room();
          if (room != null) {
            taking.put(Thread.currentThread(), room);
            return room;
          }
        }
        wait(TimeUnit.NANOSECONDS.toMillis(STALE) / 4);
      }
    } catch (InterruptedException e) {
      stop();
    } finally {
      turns.remove(Thread.currentThread());
      notifyAll();
    }
    return null;
  }

  private @Nullable Room room() {
    int free = jobs - runners.size();
    int allowance = eager ? pace.allowance(System.nanoTime()) : 0;
    int ahead = Math.max(0, allowance - line.size());
    return free > 0 || 2 * ahead > allowance ? new Room(free, ahead) : null;
  }

  /** Ends a fetcher's take, and starts or lines up what it got. */
  void accept(List<Attempt> attempts) {
    for (Runner runner : admit(attempts)) {
      try {
        executor.execute(runner);
        outage.succeeded();
      } catch (RejectedExecutionException e) {
        runner.dismiss();
        Threads.pause(outage.failed(e));
      }
    }
  }

  private synchronized List<Runner> admit(List<Attempt> attempts) {
    taking.remove(Thread.currentThread());
    Thread.interrupted();
    List<Runner> started = new ArrayList<>();
    long now = System.nanoTime();
    attempts.forEach(attempt -> admit(attempt, now, started));
    // The other routes' takes must not claim for threads that are no longer free.
    taking.forEach(
        (fetcher, room) -> {
          if (room.free() > jobs - runners.size()) {
            fetcher.interrupt();
          }
        });
    return started;
  }

  private void admit(Attempt attempt, long now, List<Runner> started) {
    attempt.linedUpAt = now;
    if (stopping) {
      giveBack(attempt);
    } else if (runners.size() < jobs) {
      started.add(new Runner(attempt));
      runners.add(started.get(started.size() - 1));
    } else {
      line.add(attempt);
    }
  }

  private void releaseStale() {
    while (!line.isEmpty() && System.nanoTime() - line.element().linedUpAt > STALE) {
      giveBack(line.remove());
      pace.forget();
    }
  }

  private void giveBack(Attempt attempt) {
    attempt.release(Duration.ZERO);
    clerk.record(attempt);
  }

  synchronized void fetcherEnded() {
    fetchers--;
    stop();
  }

  synchronized void stop() {
    stopping = true;
    taking.keySet().forEach(Thread::interrupt);
    line.forEach(this::giveBack);
    line.clear();
    notifyAll();
    if (fetchers == 0 && runners.isEmpty()) {
      clerk.finish();
    }
  }

  synchronized void abort() {
    stop();
    runners.forEach(runner -> runner.attempt.abort());
  }

  /** Settles the jobs that still run as if they had stopped, and lets the clerk go. */
  synchronized void abandon() {
    runners.forEach(runner -> clerk.record(runner.attempt.abandoned()));
    clerk.finish();
  }

  boolean isStopping() {
    return stopping;
  }

  synchronized boolean isOwnThread() {
    return runners.stream().anyMatch(runner -> runner.attempt.runsOn(Thread.currentThread()));
  }

  /** Runs one job, and then others from the line for as long as there are any. */
  private final class Runner implements Runnable {
    private Attempt attempt;

    Runner(Attempt first) {
      attempt = first;
    }

    @Override
    public void run() {
      long start;
      do {
        start = System.nanoTime();
        if (isStopping()) {
          attempt.abort();
        }
        attempt.run();
        clerk.awaitRoom();
      } while (next(start));
    }

    private boolean next(long start) {
      synchronized (Floor.this) {
        long now = System.nanoTime();
        pace.finished(now - start, attempt.bytes(), now);
        clerk.record(attempt);
        releaseStale();
        Attempt next = line.poll();
        if (next == null) {
          leave();
          return false;
        }
        attempt = next;
        if (!turns.isEmpty() && room() != null) {
          Floor.this.notifyAll();
        }
        return true;
      }
    }

    void dismiss() {
      synchronized (Floor.this) {
        giveBack(attempt);
        leave();
      }
    }

    private void leave() {
      synchronized (Floor.this) {
        runners.remove(this);
        Floor.this.notifyAll();
        if (stopping) {
          stop();
        }
      }
    }
  }
}
