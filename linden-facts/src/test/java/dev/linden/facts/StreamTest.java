package dev.linden.facts;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.testkit.ThrowawayPostgres;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Nested;

class StreamTest {

  @Nested
  class InMemory extends StreamContract {
    private final Space space = closedAfterTest(Linden.open("mem:"));

    @Override
    Facts connect() {
      return Facts.on(space);
    }
  }

  @Nested
  class OnSqlite extends StreamContract {
    @Override
    Facts connect() {
      return Facts.on(closedAfterTest(Linden.open(folder.resolve("facts.db").toString())));
    }
  }

  @Nested
  class OnPostgres extends StreamContract {
    private static final String URL = ThrowawayPostgres.shared().newDatabase();
    private static final AtomicInteger SPACES = new AtomicInteger();

    private final String name = "facts" + SPACES.incrementAndGet();

    @Override
    Facts connect() {
      return Facts.on(closedAfterTest(Linden.at(URL).name(name).open()));
    }
  }

  @Nested
  class InAFolder extends StreamContract {
    @Override
    Facts connect() {
      return Facts.inFolder(folder.resolve("facts"));
    }
  }
}
