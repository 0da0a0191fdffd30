package dev.linden.bench;

import dev.linden.Linden;
import dev.linden.bench.trial.LindenQueue;
import dev.linden.bench.trial.Loads;
import dev.linden.bench.trial.Queue;

/**
 * Linden's side of row 1 or 2 on a database of your own, as under a profiler. Prints the rate.
 * Arguments: {@code put|drain WHERE COUNT}.
 */
public final class Trial {

  private Trial() {}

  public static void main(String[] args) throws InterruptedException {
    int count = Integer.parseInt(args[2]);
    try (Queue queue = new LindenQueue(Linden.open(args[1]))) {
      System.out.println(
          (args[0].equals("put") ? Loads.put(queue, count) : Loads.drain(queue, count))
              .number("rate"));
    }
  }
}
