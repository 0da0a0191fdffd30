package dev.linden.torture.fault;

import dev.linden.torture.rig.Scissors;
import dev.linden.torture.rig.Waiting;
import java.util.Random;

/** Connections are cut at a commit, Linden's or the application's. Retries can be cut as well. */
record Cut(Scissors scissors, Scissors.Moment moment) implements Fault {

  @Override
  public String inject(Random random) throws Exception {
    int total = 0;
    for (int bursts = 5; bursts > 0; bursts--) {
      int commits = 1 + random.nextInt(6);
      scissors.arm(moment, commits);
      Waiting.until("commits to cut", scissors::isDone);
      Waiting.between(0, 200, random);
      total += commits;
    }
    return total + " commits";
  }
}
