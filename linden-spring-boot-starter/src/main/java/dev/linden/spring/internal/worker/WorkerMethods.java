package dev.linden.spring.internal.worker;

import dev.linden.Worker;
import dev.linden.spring.LindenProperties;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.SmartLifecycle;

/**
 * Runs the worker methods. In the last phase, they start when all else has, and have stopped before
 * any bean is destroyed. Thread-safe.
 */
public final class WorkerMethods implements SmartInitializingSingleton, SmartLifecycle {

  private final Discovery discovery;
  private final LindenProperties.Workers settings;
  private final List<Worker> workers = new ArrayList<>();
  private List<Worker.Builder> described = List.of();
  private volatile boolean running;

  public WorkerMethods(Discovery discovery, LindenProperties.Workers settings) {
    this.discovery = discovery;
    this.settings = settings;
  }

  @Override
  public synchronized void afterSingletonsInstantiated() {
    described = discovery.workers();
  }

  @Override
  public synchronized void start() {
    if (running || !settings.enabled()) {
      return;
    }
    running = true;
    // They share one grace, which is kept here, and Spring has the exit hook.
    described.forEach(
        worker -> workers.add(worker.grace(Duration.ZERO).closeOnExit(false).start()));
  }

  @Override
  public synchronized void stop() {
    workers.forEach(Worker::stop);
    long start = System.nanoTime();
    try {
      for (Worker worker : workers) {
        worker.awaitStop(settings.grace().minusNanos(System.nanoTime() - start));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    workers.forEach(Worker::abort);
    workers.forEach(Worker::close);
    workers.clear();
    running = false;
  }

  @Override
  public boolean isRunning() {
    return running;
  }
}
