package dev.linden.facts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What streams promise wherever they are kept. Each {@link #open} is as a further process. */
abstract class StreamContract {

  @TempDir Path folder;

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  /** The same place, for the length of a test. */
  abstract Facts connect();

  <T extends AutoCloseable> T closedAfterTest(T resource) {
    opened.push(resource);
    return resource;
  }

  private Facts open() {
    return closedAfterTest(connect());
  }

  @AfterEach
  void close() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  private static Changes numbers(long from, long to) {
    return Changes.of(
        LongStream.range(from, to).mapToObj(n -> Entity.of("n", n)).toArray(Entity[]::new));
  }

  @Test
  void successiveProcessesContinueOneStreamWithNoKeyToManage() {
    open().stream("s").transact("[{:db/ident :k :db/unique :db.unique/identity} {:k 1 :v 8.0}]");
    open().stream("s").transact("[{:k 1 :w #inst \"2020\"}]");
    open().stream("Other").transact("[]");

    Facts later = open();
    assertThat(later.streams()).containsExactly("Other", "s");
    assertThat(Said.of(later.stream("s").database(), "v")).containsExactly("2 8.0");
    assertThat(later.stream("s").database().datoms(2)).hasSize(3);
    assertThat(later.stream("s").verify()).isEqualTo(2);
    assertThat(later.stream("other").database().t()).isZero();
  }

  @Test
  void processesThatRaceLoseNoUpdateAndDoubleNone() {
    List<FactStream> writers = Stream.generate(() -> open().stream("s")).limit(3).toList();
    String count = "[{:db/ident :count :db/unique :db.unique/value} {:db/ident :it :count 0}]";

    writers.stream()
        .map(
            writer ->
                CompletableFuture.runAsync(
                    () -> {
                      writer.transact(Changes.parse(count).id("once"));
                      IntStream.range(0, 8).forEach(i -> increment(writer));
                    },
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(Said.values(writers.get(0).database(), "count")).containsExactly(24L);
    assertThat(writers.get(0).verify()).isEqualTo(25);
  }

  private static void increment(FactStream stream) {
    while (true) {
      long seen = (Long) Said.values(stream.database(), "count").get(0);
      try {
        stream.transact(Changes.of().compareAndSet(Entity.named("it"), "count", seen, seen + 1));
        return;
      } catch (TransactionException e) {
        assertThat(e.isConflict()).isTrue();
      }
    }
  }

  @Test
  void writerThatIsBehindJudgesByTheStreamAsItIs() {
    FactStream behind = open().stream("s");
    behind.transact("[]");
    open().stream("s").transact("[{:db/ident :new}]");

    assertThat(behind.transact("[[:db/add :new :n 1]]").t()).isEqualTo(3);
  }

  @Test
  void duplicateOfAnExclusiveWriterFencesItForGood() {
    FactStream first = open().stream("s").exclusive();
    first.transact("[{:n 1}]");
    open().stream("s").exclusive().transact("[{:n 2}]");

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> first.transact("[{:n 3}]"))
          .isInstanceOf(FencedException.class)
          .hasMessage("transaction 2 of stream s is another writer's: the next is 3");
    }
    assertThat(Said.values(first.database(), "n")).containsExactly(1L, 2L);
  }

  @Test
  void twinThatAppendsTheSameChangesIsFencedAndNotTakenForARetry() {
    FactStream one = open().stream("s").exclusive();
    FactStream twin = open().stream("s").exclusive();
    one.transact("[{:event :tick}]");

    assertThatThrownBy(() -> twin.transact("[{:event :tick}]")).isInstanceOf(FencedException.class);
    assertThat(one.transact("[{:event :tick}]").t()).isEqualTo(2);
  }

  @Test
  void retriedAppendGetsTheFirstAnswer() {
    String forms = "[{:db/id \"x\" :n 1}]";
    Transacted byId = open().stream("s").transact(Changes.parse(forms).id("r"));
    Transacted byPlace = open().stream("s").transact(Changes.parse(forms).at(2));
    FactStream again = open().stream("s");

    for (Transacted first : List.of(byId, byPlace)) {
      Changes changes = Changes.parse(forms);
      Transacted repeat = again.transact(first.t() == 1 ? changes.id("r") : changes.at(2));
      assertThat(repeat.isDuplicate()).isTrue();
      assertThat(repeat.hash()).isEqualTo(first.hash());
      assertThat(repeat.temporaryIds()).containsKey("x").isEqualTo(first.temporaryIds());
    }
    assertThatThrownBy(() -> again.transact(Changes.parse(forms).at(9)))
        .hasMessageContaining("gap");
    assertThat(again.database().t()).isEqualTo(2);
  }

  @Test
  void streamWithAKeyOfItsOwnTakesNoOtherWriter() {
    Path file = folder.resolve("writer.pem");
    open().stream("s", SigningKey.inFile(file)).transact("[]");
    Facts later = open();
    later.stream("s", SigningKey.inFile(file)).transact("[]");

    for (FactStream other : List.of(later.stream("s"), later.stream("s", SigningKey.generate()))) {
      assertThatThrownBy(() -> other.transact("[]")).isInstanceOf(FencedException.class);
    }
    assertThat(later.stream("s").key()).contains(SigningKey.inFile(file).publicKey());
    assertThat(later.stream("s").verify()).isEqualTo(2);
  }

  @Test
  void readerNeedsOnlyTheContentAndAHeadAndGetsNoOtherStreamsByHash() {
    Facts facts = open();
    FactStream stream = facts.stream("s");
    stream.transact(numbers(0, 3000));
    stream.transact("[[:db/retract 1 :n 0]]");
    Hash head = stream.publish();
    stream.transact(numbers(3000, 3001));

    Database published = Database.open(open().stream("s").feed().content(), head);
    assertThat(Said.values(published, "n")).hasSize(2999);
    assertThat(Said.values(published.asOf(1), "n")).hasSize(3000);
    assertThat(Said.values(open().stream("s").database(), "n")).hasSize(3000).endsWith(3000L);
    assertThat(facts.stream("other").feed().content().read(head)).isEmpty();
  }

  @Test
  void liveQueryFiresWhenAnotherProcessChangesItsResultAndOnlyThen() throws InterruptedException {
    BlockingQueue<List<Object>> results = new LinkedBlockingQueue<>();
    BlockingQueue<Long> seen = new LinkedBlockingQueue<>();
    open()
        .merge(name -> name.startsWith("s"))
        .watch(
            database -> {
              seen.add(database.t());
              return Said.values(database, "n");
            },
            results::add);
    Facts writer = open();

    assertThat(results.take()).isEmpty();
    assertThat(seen.take()).isZero();

    writer.stream("s1").transact("[{:n 1}]");
    assertThat(results.take()).containsExactly(1L);
    writer.stream("ignored").transact("[{:n 3}]");
    writer.stream("s1").transact("[{:other 1}]");
    assertThat(List.of(seen.take(), seen.take())).containsExactly(1L, 2L);
    writer.stream("s2").transact("[{:n 2}]");
    assertThat(results.take()).containsExactly(1L, 2L);
  }
}
