package dev.linden.rinda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.linden.Entry;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.rinda.drb.Reference;
import dev.linden.internal.rinda.marshal.RubyObject;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest {

  private static final List<Object> JOB = List.of("job");
  private static final Template JOBS = Template.positional("job");

  private final Space space = Linden.open("mem:");
  private RindaServer server = RindaServer.of(space).start();

  @AfterEach
  void close() {
    server.close();
    space.close();
  }

  private void restart(RindaServer.Builder builder) {
    server.close();
    server = builder.start();
  }

  private static String uriOf(Object reference) {
    return ((RubyObject) reference).get("@uri").toString();
  }

  private void assertServes() throws IOException {
    try (Wire wire = new Wire(server)) {
      assertThat(wire.send("to_s").reply()).hasToString("#<Rinda::TupleSpace>");
    }
  }

  @Test
  void takerThatDiesWithTheReplyUnreadLosesNothing() throws Exception {
    Tuple tuple = Tuple.positional("job").data("payload").priority(3);
    try (Wire taker = new Wire(server).send("take", JOB)) {
      space.as("producer").put(tuple.key("once"));
      await().until(() -> taker.socket.getInputStream().available() > 0);
      assertThat(space.count(JOBS)).isZero();
    }

    Entry back = space.read(JOBS, Duration.ofSeconds(30)).orElseThrow();
    assertThat(back.tuple()).isEqualTo(tuple);
    assertThat(back.putBy()).isEqualTo("producer");
  }

  @Test
  void takersThatDieJustAsTuplesComeLoseNoneAndDoubleNone() throws Exception {
    for (int i = 0; i < 200; i++) {
      try (Wire unused = new Wire(server).send("take", List.of("job", i))) {
        space.put(Tuple.positional("job", i));
      }
    }
    await()
        .atMost(Duration.ofSeconds(30))
        .during(Duration.ofMillis(500))
        .until(() -> space.count(Template.any()) == 200);
  }

  @Test
  void tupleThatWasReadStaysTaken() throws Exception {
    space.put(Tuple.positional("job"));
    try (Wire taker = new Wire(server)) {
      assertThat(((RubyObject) taker.send("take", JOB).reply()).items()).hasToString("[job]");
      taker.socket.shutdownOutput();
      taker.socket.getInputStream().readAllBytes(); // Until the server has made up its mind.
    }
    server.close();
    assertThat(space.count(JOBS)).isZero();
  }

  @Test
  void blockedTakersHoldNoThreads() throws Exception {
    int threads = Thread.activeCount();
    List<Wire> takers = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      takers.add(new Wire(server).send("take", JOB));
    }
    assertServes();
    assertThat(Thread.activeCount() - threads).isLessThan(50);

    space.putAll(Collections.nCopies(500, Tuple.positional("job")));
    for (Wire taker : takers) {
      try (taker) {
        assertThat(((RubyObject) taker.reply()).items()).hasToString("[job]");
      }
    }
  }

  @Test
  void atTheLimitAnIdleConnectionMakesRoomAndAWaitingOneDoesNot() throws Exception {
    restart(RindaServer.of(space).maxConnections(1));
    try (Wire idle = new Wire(server)) {
      idle.send("to_s").reply();
      try (Wire waiting = new Wire(server)) {
        assertThat(idle.isClosed()).isTrue();
        waiting
            .write(
                ByteBufUtil.getBytes(
                    Unpooled.wrappedBuffer(Wire.request("to_s"), Wire.request("take", JOB))))
            .reply();
        await().until(() -> isRefused());
        space.put(Tuple.positional("job"));
        assertThat(((RubyObject) waiting.reply()).items()).hasToString("[job]");
      }
    }
  }

  private boolean isRefused() throws IOException {
    try (Wire wire = new Wire(server)) {
      return wire.isClosed();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "474554202f20485454502f312e31",
        "0000000304087a",
        "000000040408405a",
        "000000000408",
        "0000000304083000000003040830000000030408 30"
      })
  void malformedFrameClosesOnlyItsConnection(String hex) throws Exception {
    try (Wire waiting = new Wire(server).send("take", JOB);
        Wire bad = new Wire(server).write(HexFormat.of().parseHex(hex.replace(" ", "")))) {
      assertThat(bad.isClosed()).isTrue();
      space.put(Tuple.positional("job"));
      assertThat(((RubyObject) waiting.reply()).items()).hasToString("[job]");
    }
  }

  @Test
  void hugeFrameIsRefusedBeforeItComes() throws Exception {
    try (Wire wire = new Wire(server).write(HexFormat.of().parseHex("ffffffff0408"))) {
      assertThat(((RubyObject) wire.reply()).get("mesg").toString()).contains("1 MiB");
      assertThat(wire.isClosed()).isTrue();
    }
  }

  @Test
  void callThatStopsHalfwayIsClosed() throws Exception {
    restart(RindaServer.of(space).deadline(Duration.ofMillis(20)));
    try (Wire wire = new Wire(server).write(Arrays.copyOf(Wire.request("write", JOB), 20))) {
      assertThat(wire.isClosed()).isTrue();
    }
  }

  @Test
  void callMayArriveAByteAtATime() throws Exception {
    try (Wire wire = new Wire(server)) {
      wire.socket.setTcpNoDelay(true);
      for (byte each : Wire.request("write", JOB)) {
        wire.write(new byte[] {each});
      }
      assertThat(uriOf(wire.reply())).isEqualTo(server.uri());
    }
  }

  @Test
  void portThatNeverAnswersLeavesTheTuple() throws Exception {
    restart(RindaServer.of(space).deadline(Duration.ofMillis(200)));
    UUID id = space.put(Tuple.positional("job"));
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Wire wire = new Wire(server)) {
      Reference port = new Reference("druby://127.0.0.1:" + silent.getLocalPort(), 1L);
      RubyObject error = (RubyObject) wire.send("move", port.toRuby(), JOB).reply();
      assertThat(error.className()).isEqualTo("DRb::DRbConnError");
      assertThat(space.tryRead(JOBS).map(Entry::id)).contains(id);
    }
  }

  @Test
  void referencesNameTheAdvertisedAddress() throws Exception {
    restart(RindaServer.of(space).advertise("localhost", 4000));
    try (Wire wire = new Wire(server)) {
      assertThat(uriOf(wire.send("write", JOB).reply())).isEqualTo("druby://localhost:4000");
    }
  }

  @Test
  void onlyListedHostsGetIn() throws Exception {
    restart(RindaServer.of(space).allow("127.0.0.2"));
    assertThat(isRefused()).isTrue();
    restart(RindaServer.of(space).allow("::1").allow("127.0.0.0/24"));
    assertServes();
  }

  @Test
  void unsafeOrImpossibleSettingsAreRefused() {
    assertThatThrownBy(RindaServer.of(space).listen("0.0.0.0", 0)::start)
        .hasMessageContaining("needs an allow-list or client certificates");
    assertThatThrownBy(RindaServer.of(space).allow("10.0.0.0/33")::start)
        .hasMessageContaining("not an address or a network");
    assertThatThrownBy(RindaServer.of(space).listen("127.0.0.1", server.port())::start)
        .hasMessageContaining("cannot listen on 127.0.0.1:");
  }
}
