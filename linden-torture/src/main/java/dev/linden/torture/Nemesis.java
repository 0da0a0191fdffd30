package dev.linden.torture;

import dev.linden.torture.fault.Fault;
import dev.linden.torture.fault.Hazard;
import dev.linden.torture.history.Note;
import dev.linden.torture.rig.Rig;
import dev.linden.torture.rig.Waiting;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;

/** Injects faults in a seeded order: one of a node and one of the database at a time. */
final class Nemesis {

  private static final int FAULTS_PER_LULL = 12;

  private final Rig rig;
  private final Plan plan;
  private final PrintStream out;
  private final Map<Hazard, Fault> faults = new EnumMap<>(Hazard.class);
  private final Map<Hazard, String> leftOut = new EnumMap<>(Hazard.class);
  private final Set<Hazard> untried = ConcurrentHashMap.newKeySet();
  private final AtomicInteger injected = new AtomicInteger();

  /** Faults share it, and a lull has it alone. */
  private final ReadWriteLock stage = new ReentrantReadWriteLock(true);

  Nemesis(Rig rig, Plan plan, PrintStream out) throws Exception {
    this.rig = rig;
    this.plan = plan;
    this.out = out;
    for (Hazard hazard : plan.hazards()) {
      Fault fault = hazard.on(rig, plan.spell());
      fault
          .obstacle()
          .ifPresentOrElse(why -> leftOut.put(hazard, why), () -> faults.put(hazard, fault));
    }
    untried.addAll(faults.keySet());
  }

  /** The faults that cannot be injected here, and why. */
  Map<Hazard, String> leftOut() {
    return leftOut;
  }

  /** Returns once the plan is fulfilled and every fault has healed. */
  void run() throws Exception {
    long began = System.nanoTime();
    BooleanSupplier enough =
        () ->
            System.nanoTime() - began >= plan.duration().toNanos()
                && rig.fleet().operations() >= plan.operations()
                && (injected.get() >= plan.faults() || faults.isEmpty());
    Random seeds = new Random(plan.seed());
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      CompletionService<Boolean> lanes = new ExecutorCompletionService<>(threads);
      List<Future<Boolean>> running = new ArrayList<>();
      for (boolean nodes : List.of(true, false)) {
        List<Hazard> deck =
            faults.keySet().stream().filter(hazard -> hazard.strikesNodes() == nodes).toList();
        Random random = new Random(seeds.nextLong());
        running.add(lanes.submit(() -> deal(deck, random, enough), true));
      }
      for (int left = running.size(); left > 0; left--) {
        long patience = plan.limit().toNanos() - (System.nanoTime() - began);
        Future<Boolean> ended = lanes.poll(patience, TimeUnit.NANOSECONDS);
        if (ended == null) {
          throw new TimeoutException("the plan was not fulfilled within " + plan.limit());
        }
        ended.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private void deal(List<Hazard> deck, Random random, BooleanSupplier enough) {
    List<Hazard> hand = new ArrayList<>();
    try {
      while (!enough.getAsBoolean() || deck.stream().anyMatch(untried::contains)) {
        plan.spell().rest(random);
        Waiting.until("work between faults", this::hasWorkKeptUp);
        if (hand.isEmpty()) {
          deck.stream().filter(this::isDue).forEach(hand::add);
          Collections.shuffle(hand, random);
        }
        if (!hand.isEmpty() && inject(hand.remove(0), random) % FAULTS_PER_LULL == 0) {
          lull();
        }
      }
    } catch (Exception e) {
      throw new CompletionException(e);
    }
  }

  /** Faults restart the nodes' views, which would hide a stall if they never let up. */
  private void lull() throws InterruptedException {
    stage.writeLock().lockInterruptibly();
    try {
      plan.spell().lull();
    } finally {
      stage.writeLock().unlock();
    }
  }

  /** Spreads the faults over the operations, which would otherwise be crowded out. */
  private boolean hasWorkKeptUp() {
    return plan.faults() == 0
        || rig.fleet().operations()
            >= plan.operations() * Math.min(injected.get(), plan.faults()) / plan.faults();
  }

  /** A backlog stops rotation and takes long, so it comes once unless nothing else can. */
  private boolean isDue(Hazard hazard) {
    return hazard != Hazard.BACKLOG || untried.contains(hazard) || faults.size() == 1;
  }

  /** Returns how many faults there have been, with this one. */
  private int inject(Hazard hazard, Random random) throws Exception {
    long from;
    String detail;
    stage.readLock().lockInterruptibly();
    try {
      from = rig.journal().now();
      detail = Objects.requireNonNull(faults.get(hazard)).inject(random);
    } finally {
      stage.readLock().unlock();
    }
    long to = rig.journal().now();
    rig.journal().write(new Note.Injection(hazard.toString(), from, to, detail));
    untried.remove(hazard);
    int count = injected.incrementAndGet();
    out.printf(
        Locale.ROOT,
        "%6.1f to %6.1f s %,10d operations %4d faults  %s: %s%n",
        from / 1e6,
        to / 1e6,
        rig.fleet().operations(),
        count,
        hazard,
        detail);
    return count;
  }
}
