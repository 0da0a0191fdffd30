package dev.linden.internal.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Limit;
import dev.linden.Match;
import dev.linden.Presence;
import dev.linden.Reason;
import dev.linden.Schedule;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Stats;
import dev.linden.Step;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Watch;
import dev.linden.Watcher;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LookingTest extends Guarded {

  /** No one template says what it may read, so its results are filtered. */
  private final Space mixed = holder("mixed", "read:kind=open", "take:team=red");

  @Test
  void listsCountsAndAuditsHoldOnlyWhatIsGranted() {
    UUID open = space.put(tuple("open"));
    UUID red = space.put(Tuple.of("kind", "plan", "team", "red"));
    space.put(Tuple.of("kind", "plan", "team", "blue"));

    assertThat(mixed.list(Template.any())).extracting(Entry::id).containsExactly(open, red);
    assertThat(mixed.audit(Template.any())).extracting(Step::id).containsExactly(open, red);
    assertThat(mixed.count(Template.any())).isEqualTo(2);
    assertThat(mixed.count(kind("plan"))).isEqualTo(1);
    assertThat(mixed.read(kind("plan"), 9, Duration.ZERO))
        .extracting(Entry::id)
        .containsExactly(red);
    forbidden(() -> holder("writer", "put", "query").list(Template.any()));
  }

  @Test
  void errorsOfHiddenTuplesCannotBeSearched() {
    space.put(tuple("secret"));
    space.tryTake(kind("secret")).orElseThrow().reject("password hunter2 refused");
    assertThat(mixed.count(Filter.of(Template.any()).in(State.DEAD).error("hunter2"))).isZero();
  }

  @Test
  void watchSeesOnlyWhatIsGrantedAndResumes() {
    Map<UUID, String> bookmarks = new ConcurrentHashMap<>();
    Watch watch =
        mixed.watch(
            Template.any(),
            new Watcher() {
              @Override
              public void on(Step step) {}

              @Override
              public void on(Step step, String bookmark) {
                bookmarks.put(step.id(), bookmark);
              }
            });
    space.put(tuple("secret"));
    UUID first = space.put(tuple("open"));
    await().until(() -> bookmarks.containsKey(first));
    watch.close();
    assertThat(bookmarks).hasSize(1);

    space.put(tuple("secret"));
    UUID second = space.put(tuple("open"));
    List<UUID> resumed = new CopyOnWriteArrayList<>();
    mixed.watch(Template.any(), bookmarks.get(first), step -> resumed.add(step.id()));
    await().until(() -> resumed.contains(second));
    assertThat(resumed).containsExactly(second);
  }

  @Test
  void lineageNamesOnlyTuplesThatCanBeRead() {
    space.put(tuple("secret"));
    space.tryTake(kind("secret")).orElseThrow().done(Tuple.of("team", "red"));
    Claim claim = mixed.tryTake(Template.any()).orElseThrow();
    assertThat(claim.entry().cause()).isNull();
    claim.release();
    space.tryTake(Template.of("team", "red")).orElseThrow().done(tuple("secret"), tuple("open"));

    Entry open = mixed.tryRead(kind("open")).orElseThrow();
    assertThat(open.cause()).isEqualTo(claim.id());
    assertThat(mixed.find(claim.id()).orElseThrow().cause()).isNull();
    assertThat(mixed.list(Filter.of(claim.id()).in(State.DONE)))
        .extracting(Entry::cause)
        .containsOnlyNulls();
    assertThat(mixed.audit(claim.id())).flatExtracting(Step::produced).containsExactly(open.id());
    assertThat(mixed.audit(Template.any()))
        .flatExtracting(Step::produced)
        .containsExactly(open.id());
  }

  @Test
  void statsAreThoseOfASpaceThatHeldNothingElse() {
    space.announce("reader", Template.of("n", 1), 0);
    space.putAll(Collections.nCopies(4, tuple("open")));
    space.putAll(
        List.of(Tuple.of("kind", "open", "n", 1, "team", "red"), tuple("open").delay(DAY)));
    space.tryTake(kind("open")).orElseThrow().done();
    space.tryTake(kind("open")).orElseThrow().reject("no");
    space.take(kind("open"));
    space.advance(Duration.ofSeconds(3));
    Stats alone = space.stats();

    space.putAll(List.of(tuple("secret"), tuple("secret")));
    space.tryTake(kind("secret")).orElseThrow().done();
    assertThat(mixed.stats()).isEqualTo(alone).isNotEqualTo(space.stats());
  }

  @Test
  void whySpeaksOfNoHiddenTupleWorkerOrLimit() {
    UUID secret = space.put(tuple("secret"));
    UUID id = space.put(tuple("open").after(kind("secret")));
    space.announce("spy", kind("classified"), 0);
    space.pause(Template.of("kind", Match.in("open", "classified")));

    assertThat(space.why(id).toString()).contains(secret.toString(), "spy", "classified");
    assertThat(mixed.why(id).toString()).doesNotContain(secret.toString(), "spy", "classified");
    assertThat(mixed.why(id))
        .extracting(Reason::cause)
        .containsExactly(Reason.Cause.AFTER, Reason.Cause.LIMIT, Reason.Cause.NO_WORKER);
  }

  @Test
  void workersLimitsAndSchedulesShowWithinTheGrants() {
    for (String kind : List.of("open", "secret")) {
      space.announce(kind, kind(kind), 0);
      space.pause(kind(kind));
      space.schedule(Schedule.of(kind, "@yearly", tuple(kind)));
    }
    assertThat(mixed.workers()).extracting(Presence::name).containsExactly("open");
    assertThat(mixed.limits()).extracting(Limit::template).containsExactly(kind("open"));
    assertThat(mixed.schedules()).extracting(Schedule::name).containsExactly("open");
  }
}
