package dev.linden.internal.server.board.figure;

import dev.linden.internal.thread.Threads;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * The threads behind all looks. Brief ones have their own, so that they never wait for long ones.
 * Those have two, so that a search need not wait for the totals.
 */
record Lanes(ScheduledExecutorService alarms, ExecutorService brief, ExecutorService lengthy) {

  Lanes() {
    this(
        Executors.newSingleThreadScheduledExecutor(Threads.daemons("linden-board-alarm")),
        Executors.newSingleThreadExecutor(Threads.daemons("linden-board-brief")),
        Executors.newFixedThreadPool(2, Threads.daemons("linden-board-lengthy")));
  }

  void stop() {
    List.of(brief, lengthy, alarms).forEach(ExecutorService::shutdownNow);
  }
}
