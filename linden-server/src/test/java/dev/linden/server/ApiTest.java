package dev.linden.server;

import static dev.linden.server.Served.JOB;
import static dev.linden.server.Served.JOBS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Put;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Worker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The routes as a script calls them, rightly and wrongly. */
class ApiTest {
  private static Served api;

  @BeforeAll
  static void start() {
    api = Served.start(Served.of("mem:"));
  }

  @AfterAll
  static void stop() {
    api.close();
  }

  @AfterEach
  void empty() {
    api.space().cancel(Filter.of(Template.any()));
  }

  @Test
  void putTakeAndDoneNeedNoContentTypeAndNoOptions() {
    String id = api.post("/put", "{'tuples':[{'tags':{'kind':'job'}}]}").at("/ids/0");
    assertThat(api.post("/read", "").at("/tuples/0/id")).isEqualTo(id);

    JsonNode claim = api.post("/take", "{'match':{'kind':'job'}}").json().at("/claims/0");
    Entry held = api.space().find(UUID.fromString(id)).orElseThrow();
    assertThat(Duration.between(held.changedAt(), held.leaseUntil())).hasMinutes(30);
    assertThat(List.of("/tuple/by", "/tuple/putBy"))
        .map(at -> claim.at(at).asString())
        .containsOnly("ada");
    assertThat(api.post("/take", "{}").text()).isEqualTo("{\"claims\":[]}\n");

    String receipts = "{'receipts':[" + claim.get("receipt") + "]";
    for (int i = 0; i < 2; i++) {
      api.post("/done", receipts + ",'put':[{'tags':['result']}]}").json();
    }
    assertThat(api.space().count(Template.positional("result"))).isOne();
    for (String route : List.of("/fail", "/release", "/extend")) {
      api.post(route, receipts + "}").isProblem(409, id);
    }
  }

  @Test
  void doneIsAllOrNoneAndOtherSettlementsSayHowManyWereLost() {
    List<UUID> ids = api.space().putAll(List.of(JOB, JOB));
    List<JsonNode> claims = api.post("/take", "{'max':2}").json().findValues("receipt");
    api.space().cancel(ids.get(1));

    api.post("/done", "{'receipts':" + claims + ",'put':[{'tags':[1]}]}").isProblem(409);
    assertThat(api.space().count(Template.any())).isZero();
    api.post("/release", "{'receipts':" + claims + "}")
        .isProblem(409, "1 of", ids.get(1).toString());
    assertThat(api.space().count(JOBS)).isOne();
  }

  @Test
  void numbersAndOddTextComeBackAsTheyWent() {
    String data =
        "[1970670598291982290,1.10,1E+400,-0.0,123456789012345678901234567890,'\\ud800😀']";
    api.post("/put", "{'tuples':[{'tags':{'n':1970670598291982290},'data':" + data + "}]}").json();

    assertThat(api.post("/read", "{'match':{'n':1970670598291982291}}").json().get("tuples"))
        .isEmpty();
    assertThat(api.post("/read", "{'match':{'n':1970670598291982290}}").text())
        .containsIgnoringCase(("{'n':1970670598291982290},'data':" + data).replace('\'', '"'));
    try (Space client = api.client()) {
      assertThat(client.read(Template.any()).tuple())
          .isEqualTo(api.space().read(Template.any()).tuple());
    }
  }

  @Test
  void longTextOfSurrogatePairsIsWholeWhereverABufferEnds() {
    List<Tuple> tuples =
        IntStream.range(0, 4)
            .mapToObj(n -> JOB.data("x".repeat(n) + "😀".repeat(40_000)).key("😀" + n))
            .toList();
    api.space().putAll(tuples);

    try (Space client = api.client()) {
      assertThat(client.list(JOBS).map(Entry::tuple).toList().equals(tuples)).isTrue();
    }
  }

  @Test
  void errorOfTenMegabytesIsCutAndRecorded() {
    UUID id = api.space().put(JOB);
    String receipt = api.post("/take", "").at("/claims/0/receipt");
    api.post("/fail", "{'receipt':'" + receipt + "','error':'\\u0000" + "x".repeat(10 << 20) + "'}")
        .json();
    assertThat(api.space().find(id).orElseThrow().error()).hasSizeBetween(7_000, 8_001);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /put    | {'tuples':[{'tags':[1]},{'tags':   | not valid JSON
          /put    | tuples=1                           | line 1, column
          /put    | {'tuples':[]} {}                   | more follows
          /put    | [{'tags':[1]}]                     | give an object, not an array
          /put    | {}                                 | no "tuples" field
          /put    | {'tuples':[{'tags':[1]},{'a':1}]}  | tuples[1]: no "tags" field
          /put    | {'tuples':[{'tags':[1],'ttl':5}]}  | tuples[0]: ttl: "5" is not a duration
          /put    | {'tuples':[null]}                  | a tuple is an object
          /take   | {'macth':{}}                       | "macth" is none of the fields here: match
          /take   | {'match':{},'match':{}}            | given twice
          /take   | {'match':'job'}                    | match: a template is an object or an array
          /take   | {'match':{'a':{'$regex':'('}}}     | match:
          /take   | {'max':0}                          | max must be at least 1
          /take   | {'max':1e99}                       | max: give a whole number
          /take   | {'wait':5}                         | wait: "5" is not a duration
          /take   | {'wait':{}}                        | wait:
          /take   | {'lease':'0s'}                     | lease must be more than 0
          /done   | {'receipts':['x']}                 | receipts[0]: "x" is not a receipt
          /done   | {'receipts':[]}                    | at least 1
          /list   | {'state':'busy'}                   | none of ready, delayed
          /list   | {'since':'today'}                  | since: "today" is not a time
          /cancel | {}                                 | "all": true
          /erase  | {'match':{}}                       | "all": true
          /load   | {'tags':[1]} {'tag':[2]}           | line 1: no "tags" field
          /load   | [{'tags':[1]},                     | not valid JSON
          """)
  void badInputIsRefusedWithItsPlaceAndCause(String route, String body, String saying) {
    api.post(route, body).isProblem(400, saying);
    assertThat(api.space().count(Template.any())).isZero();
  }

  @Test
  void inputOverALimitIsRefusedWithTheLimit() {
    String put = "{'tuples':[{'tags':[1],'data':%s}]}";
    api.post("/put", put.formatted("'" + "x".repeat(1 << 20) + "'")).isProblem(413, "1 MiB");
    api.post("/put", put.formatted("[".repeat(100_000))).isProblem(413, "64 levels");
    api.post("/take", "{'match':" + "[".repeat(100_000)).isProblem(413, "64 levels");
    api.post("/put", "{'tuples':[{'tags':[0" + ",0".repeat(64) + "]}]}").isProblem(413, "64 tags");
    api.post("/withdraw", "{'tickets':['a'" + ",'a'".repeat(100_000) + "]}")
        .isProblem(413, "100000");

    byte[] huge = " ".repeat(17 << 20).getBytes(StandardCharsets.UTF_8);
    for (HttpRequest.BodyPublisher body :
        List.of(
            BodyPublishers.ofByteArray(huge),
            BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(huge)))) {
      Served.send(api.request(Served.SPACE + "/put").POST(body)).isProblem(413, "16 MiB");
    }
  }

  @Test
  void oversizeBodyIsRefusedBeforeItIsSent() throws IOException {
    try (Socket socket = api.begin("/put", "", 1 << 30)) {
      assertThat(Served.reply(socket)).startsWith("HTTP/1.1 413");
    }
  }

  @Test
  void clientThatReadsOnlyAfterItHasSentAllIsToldOfTheLimit() throws IOException {
    try (Socket socket = api.begin("/put", " ".repeat(40 << 20), 0)) {
      assertThat(Served.reply(socket)).startsWith("HTTP/1.1 413");
    }
  }

  @Test
  void badlyEncodedTemplateDoesNotWidenAWatch() throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), api.server().url().getPort())) {
      String post =
          new String(Served.bytes(api.token(), "/watch?match=[5%]", "", 0), StandardCharsets.UTF_8);
      socket
          .getOutputStream()
          .write(post.replaceFirst("POST", "GET").getBytes(StandardCharsets.UTF_8));

      assertThat(Served.reply(socket))
          .startsWith("HTTP/1.1 400")
          .contains("match is not URL-encoded");
    }
  }

  @Test
  void everyOtherRefusalIsAProblemDocumentToo() {
    api.get("/v1/nothing").isProblem(404, "/openapi.json");
    api.get(Served.SPACE + "/take").isProblem(405);
    api.get(Served.SPACE + "/tuples/7").isProblem(400, "not the id");
    api.get(Served.SPACE + "/tuples/" + UUID.randomUUID()).isProblem(404);
    api.get(Served.SPACE + "/watch?match=kind").isProblem(400, "match: not valid JSON");
    api.get(Served.SPACE + "/watch?whole=true&whole=false").isProblem(400, "given twice");
    api.get("/v1/spaces/other/stats").isProblem(404, "other");
    api.get("/v1/spaces/Bad-Name/stats").isProblem(400, "cannot name a space");
    api.post("/take", "{}", "Content-Encoding", "gzip").isProblem(415);
    api.post("/take", "{}", "Padding", "x".repeat(20_000)).isProblem(431);
  }

  @Test
  void callerWithoutTheTokenOrTheGrantIsRefused() {
    for (String token : List.of("", "nonsense", api.token() + "x")) {
      Served stranger = new Served(api.server(), token);
      stranger.post("/take", "{}").isProblem(401);
      stranger.get("/v1/spaces/other/stats").isProblem(401);
    }
    try (Served elsewhere = Served.start(Served.of("mem:").name("other"))) {
      // The words do not tell a stranger which spaces there are.
      assertThat(new Served(api.server(), elsewhere.token()).get("/v1/spaces/other/stats"))
          .isEqualTo(
              new Served(elsewhere.server(), elsewhere.token() + "x")
                  .get("/v1/spaces/other/stats"));
    }
    Served reader = api.granting("read");
    for (String route : List.of("/take", "/pause", "/load")) {
      reader.post(route, "").isProblem(403);
    }
  }

  @Test
  void loadAndListPassTheLimitOfARequest() {
    String line = "{'tags':{'kind':'job'},'key':'k%d','data':'" + "x".repeat(100_000) + "'}\n";
    String lines =
        IntStream.range(0, 200)
            .mapToObj(n -> line.formatted(n % 198))
            .collect(Collectors.joining());

    JsonNode loaded = api.post("/load", lines).json();
    assertThat(loaded.get("duplicates")).hasToString("[198,199]");
    assertThat(loaded.at("/ids/199")).isEqualTo(loaded.at("/ids/1"));
    assertThat(api.post("/list", "").json().get("tuples")).hasSize(198);
    try (Space client = api.client()) {
      List<Tuple> all = client.list(JOBS).map(Entry::tuple).toList();
      assertThat(client.offer(all)).hasSize(198).allMatch(Put::duplicate);
    }
  }

  @Test
  void putOfMoreTuplesThanAListHoldsIsStreamed() {
    String many = "{'tuples':[{'tags':[]}" + ",{'tags':[]}".repeat(100_000) + "]}";
    assertThat(api.post("/put", many).json().get("ids")).hasSize(100_001);
  }

  @Test
  void callGetsAWorkersReply() {
    try (Worker worker =
        api.space().worker("w").on(JOBS, job -> job.reply(Tuple.of("n", 7))).start()) {
      assertThat(api.post("/call", "{'tuple':{'tags':{'kind':'job'}}}").at("/tuples/0/tags/n"))
          .isEqualTo("7");
    }
  }
}
