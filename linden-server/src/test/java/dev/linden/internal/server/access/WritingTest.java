package dev.linden.internal.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.linden.Claim;
import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Match;
import dev.linden.Put;
import dev.linden.Receipt;
import dev.linden.Schedule;
import dev.linden.Settlement;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Step;
import dev.linden.Take;
import dev.linden.TakeAll;
import dev.linden.Template;
import dev.linden.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WritingTest extends Guarded {

  private final Space agent = holder("agent", "take:kind=brief", "put:kind=draft");
  private final Space verifier = holder("verifier", "take:kind=draft", "put:kind=verified");

  @Test
  void agentCannotForgeAVerification() {
    space.put(tuple("brief"));
    Claim brief = agent.tryTake(kind("brief")).orElseThrow();
    List<Tuple> smuggled = List.of(tuple("draft"), tuple("verified"));

    forbidden(() -> agent.putAll(smuggled)).hasMessageContaining("{\"kind\":\"draft\"}");
    forbidden(() -> agent.load(smuggled.iterator(), put -> {}));
    forbidden(() -> brief.done(tuple("draft"), tuple("verified")));
    forbidden(() -> brief.space().put(tuple("verified")));
    forbidden(() -> agent.as("verifier").put(tuple("verified")));
    forbidden(() -> agent.schedule(Schedule.of("forge", "@hourly", tuple("verified"))));
    forbidden(() -> agent.put(Tuple.of("kind", List.of("draft", "verified"))));
    forbidden(() -> agent.put(Tuple.positional("draft")));
    assertThat(space.count(Template.any())).isZero();

    brief.done(tuple("draft"));
    forbidden(() -> agent.tryTake(kind("draft")));
    verifier.tryTake(kind("draft")).orElseThrow().done(tuple("verified"));
    assertThat(space.list(kind("verified"))).extracting(Entry::putBy).containsExactly("verifier");
  }

  @Test
  void auditHasTheTokensNameWhateverIsAskedFor() {
    Space admin = holder("root", "admin");
    UUID id = admin.as("mallory").put(tuple("brief"));
    agent.take(Take.of(kind("brief")).as("verifier")).get(0).release();
    agent.takeAll(TakeAll.of(kind("brief")).as("verifier")).get(0).release();
    admin.as("mallory").cancel(id);
    agent.announce("verifier", Template.any(), 9);

    assertThat(space.audit(id))
        .extracting(Step::by)
        .containsExactly("root", "agent", "agent", "agent", "agent", "root");
    assertThat(space.workers())
        .extracting(worker -> worker.name() + worker.template())
        .containsExactly("agent" + kind("brief"));
  }

  @Test
  void onlyTheImpersonateGrantLendsAName() {
    Space gateway = holder("gateway", "put", "take", "impersonate");
    UUID id = gateway.as("ada").put(tuple("brief"));
    gateway.consume(Take.of(kind("brief")).as("bo"));
    assertThat(space.audit(id)).extracting(Step::by).containsExactly("ada", "bo");
  }

  @Test
  void receiptIsGoodOnlyUnderTheTokenThatTookIt() {
    space.put(tuple("brief"));
    Receipt receipt = agent.tryTake(kind("brief")).orElseThrow().receipt();
    Settlement done = new Settlement.Done(receipt);

    for (Space other : List.of(holder("root", "admin"), holder("agent", "take"), space)) {
      assertThat(other.settleEach(List.of(done))).containsExactly(Settlement.Result.LOST);
    }
    assertThat(agent.settle(new Settlement.Extend(receipt, null)))
        .isEqualTo(Settlement.Result.EXTENDED);
    assertThat(agent.settleEach(List.of(done))).containsExactly(Settlement.Result.DONE);
    assertThat(agent.settleEach(List.of(done))).containsExactly(Settlement.Result.DONE);
  }

  @Test
  void wideTakeIsNarrowedAndNeverTouchesWhatIsHidden() {
    UUID hidden = space.put(Tuple.of("kind", "secret", "team", "red").priority(9));
    space.putAll(List.of(Tuple.of("kind", "a", "team", "red"), tuple("b"), tuple("a")));
    Space both = holder("both", "take:kind=a", "take:kind=b", "read:kind=secret");

    assertThat(both.take(Take.of(Template.of("team", "red")).max(9))).hasSize(1);
    assertThat(both.consume(Take.of(Template.any()).max(9))).hasSize(2);
    assertThat(space.audit(hidden)).hasSize(1);
  }

  @Test
  void takeThatNoOneTemplateCanNarrowIsRefusedWithTheChoices() {
    Space mixed = holder("mixed", "take:kind=a", "take:team=red");
    forbidden(() -> mixed.tryTake(Template.any()))
        .hasMessageEndingWith("{\"kind\":\"a\"} or {\"team\":\"red\"}");
    assertThat(mixed.tryTake(kind("a"))).isEmpty();
  }

  @Test
  void keysNeitherRevealNorBlockTheTuplesOfOtherNames() {
    UUID secret = space.put(tuple("secret").key("order-7"));
    Put squatter = agent.offer(List.of(tuple("draft").key("order-7"))).get(0);
    agent.put(tuple("draft").key("@\"verifier\":order-7"));
    Put verified = verifier.offer(List.of(tuple("verified").key("order-7"))).get(0);

    assertThat(List.of(squatter, verified)).noneMatch(Put::duplicate);
    Space renewed = holder("agent", "put:kind=draft", "read:kind=draft");
    assertThat(renewed.put(tuple("draft").key("order-7"))).isEqualTo(squatter.id());
    assertThat(renewed.find(squatter.id()).orElseThrow().tuple().policy().key())
        .isEqualTo("order-7");
    assertThat(holder("root", "admin").put(tuple("x").key("order-7"))).isEqualTo(secret);
  }

  @Test
  void afterMayWaitOnlyForWhatTheTokenCanRead() {
    forbidden(() -> agent.put(tuple("draft").after(kind("secret"))));
    forbidden(() -> agent.put(tuple("draft").after(Template.of("salary", Match.atLeast(9)))));
    space.put(tuple("brief"));
    UUID id = agent.put(tuple("draft").after(kind("brief")));
    assertThat(space.find(id).orElseThrow().state()).isEqualTo(State.DELAYED);
  }

  @Test
  void onlyAnAdminOperatesAndOnlyWithinItsTemplate() {
    UUID draft = agent.put(tuple("draft"));
    UUID secret = space.put(tuple("secret"));
    forbidden(() -> agent.cancel(draft));
    forbidden(() -> verifier.erase(Filter.of(kind("draft"))));
    forbidden(() -> verifier.pause(kind("draft")));

    Space editor = holder("editor", "admin:kind=draft", "read");
    forbidden(() -> editor.pause(Template.any()));
    forbidden(() -> editor.cancel(secret));
    editor.pause(kind("draft").and("team", "red"));
    forbidden(() -> editor.schedule(Schedule.of("verifier", "@daily", tuple("draft"))));
    editor.schedule(Schedule.of("editor/daily", "@daily", tuple("draft")));
    assertThat(editor.unschedule("editor/daily")).isTrue();
    assertThat(editor.cancel(Filter.of(Template.any()))).isEqualTo(1);
    assertThat(editor.erase(draft)).isTrue();
    assertThat(space.list(Template.any())).extracting(Entry::id).containsExactly(secret);
  }

  @Test
  void callNeedsOnlyToPutItsRequestAndTakeItsReply() {
    Space caller = holder("caller", "put:kind=ask", "take:kind=answer");
    assertThat(caller.call(tuple("ask"), Duration.ofMillis(20))).isEmpty();
    assertThat(space.count(Filter.of(kind("ask")).in(State.CANCELLED))).isEqualTo(1);

    space.worker("oracle").on(kind("ask"), job -> job.reply(tuple("answer").data(42))).start();
    assertThat(caller.call(tuple("ask"), Duration.ofMinutes(1)).orElseThrow().tuple().dataJson())
        .isEqualTo("42");
  }

  @Test
  void callThatMayNotTakeItsReplyPutsNoRequest() {
    Space caller = holder("caller", "put:kind=ask");

    assertThatThrownBy(() -> caller.call(tuple("ask"), Duration.ofMinutes(1)))
        .hasMessageContaining("may not take");
    assertThat(space.audit(kind("ask"))).isEmpty();
  }

  @Test
  void jobThatPutsOutsideItsGrantsDiesAndSparesTheOthers() {
    space.putAll(IntStream.range(0, 40).mapToObj(n -> Tuple.of("kind", "brief", "n", n)).toList());
    agent
        .worker("any")
        .threads(8)
        .on(kind("brief"), job -> job.put(tuple(job.tag("n").equals(7L) ? "verified" : "draft")))
        .start();
    await().until(() -> space.count(Filter.of(kind("brief")).in(State.DONE, State.DEAD)) == 40);
    agent.close();

    assertThat(space.count(kind("draft"))).isEqualTo(39);
    assertThat(space.list(Filter.of(Template.any()).in(State.DEAD)))
        .singleElement()
        .satisfies(dead -> assertThat(dead.error()).contains("may not put"));
  }
}
