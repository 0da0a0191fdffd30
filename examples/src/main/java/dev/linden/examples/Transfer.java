package dev.linden.examples;

import static java.time.Duration.ofSeconds;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Tag;
import dev.linden.TakeAll;
import dev.linden.Template;
import dev.linden.Transaction;
import dev.linden.Tuple;
import java.util.List;

/** Two accounts are taken and put back in one commit, so no money is ever lost or made. */
public final class Transfer {

  record Account(@Tag String owner, long balance) {
    Account plus(long amount) {
      return new Account(owner, balance + amount);
    }
  }

  private Transfer() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      space.put(new Account("ann", 100));
      space.put(new Account("ben", 20));
      Template accounts = Template.of(Account.class);

      try (Transaction transfer = space.transaction()) {
        List<Tuple> both =
            transfer.takeAll(
                TakeAll.of(accounts.and("owner", "ann"), accounts.and("owner", "ben"))
                    .waiting(ofSeconds(5)));
        transfer.put(both.get(0).as(Account.class).plus(-30));
        transfer.put(both.get(1).as(Account.class).plus(30));
        transfer.commit();
      }

      space.list(accounts).forEach(entry -> System.out.println(entry.as(Account.class)));
    }
  }
}
