package dev.linden.torture.rig;

import dev.linden.torture.history.Journal;
import dev.linden.torture.node.NodeMain;
import dev.linden.torture.node.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;

/** The nodes, each a JVM with a small heap. Thread-safe. */
public final class Fleet implements AutoCloseable {

  public static final int HEAP_MEGABYTES = 96;

  private final Children children;
  private final Journal journal;
  private final Path history;
  private final Path scratch;
  private final Random seeds;
  private final List<NodeProcess> nodes = new CopyOnWriteArrayList<>();
  private final List<NodeProcess> ever = new CopyOnWriteArrayList<>();

  Fleet(Children children, Journal journal, Path history, Path scratch, long seed) {
    this.children = children;
    this.journal = journal;
    this.history = history;
    this.scratch = scratch;
    this.seeds = new Random(seed);
  }

  public synchronized NodeProcess add(Setup setup) throws Exception {
    int number = ever.size() + 1;
    ProcessBuilder command =
        children.command(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx" + HEAP_MEGABYTES + "m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+HeapDumpOnOutOfMemoryError",
            "-XX:HeapDumpPath=" + history,
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Djava.io.tmpdir=" + scratch,
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
            "-Dorg.slf4j.simpleLogger.log.com.zaxxer.hikari=error",
            NodeMain.class.getName(),
            history.toString(),
            Integer.toString(number),
            Long.toString(journal.origin()),
            Long.toString(seeds.nextLong()),
            setup.spaceUrl(),
            setup.ownUrl());
    command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    command.environment().putAll(setup.environment());
    command.redirectError(history.resolve("node-" + number + ".log").toFile());
    NodeProcess node = new NodeProcess(number, setup, children.start(command), children, journal);
    nodes.add(node);
    ever.add(node);
    return node;
  }

  public NodeProcess any(Random random) {
    return nodes.get(random.nextInt(nodes.size()));
  }

  /** Kills a node with SIGKILL, and starts another in its place. */
  public NodeProcess replace(NodeProcess node, Setup setup) throws Exception {
    node.kill();
    nodes.remove(node);
    return add(setup);
  }

  /** How many operations the nodes have said that they made. */
  public long operations() {
    return ever.stream().mapToLong(node -> node.status().operations()).sum();
  }

  public void await(Status.Phase phase) throws Exception {
    for (NodeProcess node : nodes) {
      node.await(phase);
    }
  }

  /** Returns once no client will put again. */
  public void drain() throws Exception {
    for (NodeProcess node : nodes) {
      node.drain();
    }
    await(Status.Phase.DRAINING);
  }

  /** Has the nodes close their spaces, and waits for them. */
  public void stop() throws Exception {
    for (NodeProcess node : nodes) {
      node.stop();
    }
    Waiting.until("the nodes to stop", () -> nodes.stream().noneMatch(NodeProcess::isAlive));
  }

  @Override
  public void close() {
    nodes.forEach(NodeProcess::kill);
  }
}
