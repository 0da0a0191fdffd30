package dev.linden.internal.server.mcp;

import static dev.linden.internal.server.mcp.Messages.call;
import static dev.linden.internal.server.mcp.Messages.request;
import static dev.linden.internal.server.mcp.Messages.under;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.linden.Event;
import dev.linden.Step;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.value.Text;
import dev.linden.testkit.TestSpace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class StdioTest {

  private static final String WAITING = call(7, "take", "{\"match\":{},\"wait\":\"50s\"}");
  private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":\"p\",\"method\":\"ping\"}";

  private final TestSpace space = new TestSpace();
  private final Piped client = new Piped(Piped.owner(space));

  @AfterEach
  void close() throws IOException {
    client.close();
    space.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"})
  void earlierRevisionIsAgreedOn(String revision) throws Exception {
    JsonNode result = client.ask(Messages.initialize(revision)).get("result");
    assertThat(result.get("protocolVersion").asString()).isEqualTo(revision);
    assertThat(result.get("instructions").asString()).contains("overview");
  }

  @Test
  void everyRevisionListsTheSameToolsInUnderTwelveKilobytes() throws Exception {
    JsonNode earlier = client.ask("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}");
    JsonNode modern = client.ask(under(Messages.MODERN, request(1, "tools/list", "")));
    assertThat(modern.at("/result/tools")).hasSize(12).isEqualTo(earlier.at("/result/tools"));
    assertThat(modern.toString().getBytes(StandardCharsets.UTF_8)).hasSizeLessThan(12_000);
  }

  @Test
  void badMessagesAreAnsweredAndTheNextIsServed() throws Exception {
    Map<String, Integer> codes =
        Map.of(
            "{nonsense",
            -32700,
            "[".repeat(100_000),
            -32700,
            "[]",
            -32600,
            "{\"jsonrpc\":\"2.0\",\"id\":{},\"method\":\"ping\"}",
            -32600,
            request(1, "prompts/list", ""),
            -32601,
            call(1, "erase", "{}"),
            -32602,
            call(1, "take", "7"),
            -32602,
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\"}",
            -32602,
            under(Messages.MODERN, call(1, "take", "[]")),
            -32602,
            under("2099-01-01", request(1, "tools/list", "")),
            -32022);
    assertThat(client.ask(call(1, "erase", "{}")).at("/error/message").asString())
        .contains("erase");
    for (Map.Entry<String, Integer> bad : codes.entrySet()) {
      assertThat(client.ask(bad.getKey()).at("/error/code").toString())
          .as(Text.brief(bad.getKey()))
          .isEqualTo(bad.getValue().toString());
    }
    assertThat(client.ask(PING).has("result")).isTrue();
  }

  @Test
  void waitHoldsUpNoOtherCallAndGetsWhatComes() throws Exception {
    client.send(WAITING);
    assertThat(client.ask(PING).get("id").asString()).isEqualTo("p");
    UUID id = space.put(Tuple.of("kind", "job"));
    assertThat(Messages.text(client.next(), false)).contains(id.toString());
  }

  @Test
  void callThatIsCancelledAsItsTupleComesKeepsNoClaimUnlessItIsAnswered() throws Exception {
    for (int round = 0; round < 20; round++) {
      Template own = Template.of("round", round);
      try (Piped racer = new Piped(Piped.owner(space))) {
        racer.send(call(7, "take", "{\"match\":" + own + ",\"wait\":\"50s\"}"));
        racer.ask(PING);
        racer.send(Messages.cancel(7));
        space.put(Tuple.of("round", round));
        racer.close();
        if (racer.isSilent()) {
          await().pollDelay(Duration.ZERO).until(() -> space.count(own) == 1);
        } else {
          assertThat(Messages.text(racer.next(), false)).contains("receipt");
        }
      }
    }
  }

  @Test
  void cancelledWaitIsNotAnsweredAndTakesNothing() throws Exception {
    client.send(WAITING);
    client.send(Messages.cancel(7));
    client.ask(PING);
    UUID id = space.put(Tuple.of("kind", "job"));
    client.close();
    assertThat(client.isSilent()).isTrue();
    assertThat(space.audit(id)).hasSize(1);
  }

  @Test
  void claimThatCannotBeDeliveredIsGivenBack() throws Exception {
    UUID id = space.put(Tuple.of("kind", "job"));
    client.deaf = true;
    client.send(WAITING);
    client.close();
    assertThat(space.audit(id))
        .extracting(Step::event)
        .containsExactly(Event.PUT, Event.TAKEN, Event.RELEASED);
  }

  @Test
  void endOfInputEndsWaitsAndAnswersEveryCallInOrder() throws Exception {
    client.send(call(1, "put", "{\"tuples\":[{\"tags\":{}}]}"));
    client.send(call(2, "take", "{\"match\":{},\"wait\":\"50s\"}"));
    client.send(WAITING);
    client.close();
    assertThat(Messages.text(client.next(), false)).contains("ids");
    assertThat(Messages.text(client.next(), false)).contains("receipt");
    assertThat(Messages.text(client.next(), false)).contains("\"claims\":[]");
  }
}
