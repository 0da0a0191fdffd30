package dev.linden.internal.server.access;

import dev.linden.AccessException;
import dev.linden.Bytes;
import dev.linden.Space;
import dev.linden.StoreException;
import dev.linden.internal.engine.LocalSpace;
import dev.linden.internal.json.Fields;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Secret;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Loop;
import dev.linden.internal.thread.Outage;
import dev.linden.internal.thread.Threads;
import dev.linden.internal.value.Limits;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Issues, admits and revokes the tokens of one space. All that it knows is in the store, so any
 * number of servers agree. Close it before the space. Thread-safe.
 */
public final class Keyring implements AutoCloseable {

  /** No token is admitted on a reading of the register that began longer ago than this. */
  private static final long FRESH = TimeUnit.MILLISECONDS.toNanos(500);

  private static final int MOST_REMEMBERED = 10_000;

  private final LocalSpace space;
  private final String name;
  private final Store store;
  private final Secret key;
  private final Register register;
  private final Loop loop = new Loop("linden-tokens", this::poll);
  private final Outage outage = new Outage("looking for revoked tokens");
  private final Map<String, Pass> passes = new ConcurrentHashMap<>();

  /** By the token's text, which saves parsing and verifying it on each request. */
  private final Map<String, Pass> remembered = new ConcurrentHashMap<>();

  private volatile long readAt = System.nanoTime() - FRESH;

  /** For a space that was opened on its store, under this name. */
  public Keyring(Space space, String name) {
    if (!(space instanceof LocalSpace local)) {
      throw new IllegalArgumentException(
          "tokens are managed on the store, and not through a server: give the server's own --space");
    }
    this.space = local;
    this.name = name;
    this.store = local.store();
    this.key = new Secret(store, "access/key");
    this.register = new Register(store);
  }

  /** Makes a token for this space, and the signing key if there is none. */
  public String issue(String holder, Grants grants, Duration ttl) {
    return issue(List.of(this), holder, grants, ttl);
  }

  /** Makes one token for the spaces of all these keyrings. */
  public static String issue(List<Keyring> keyrings, String holder, Grants grants, Duration ttl) {
    Limits.positive("ttl", ttl);
    Token.checkHolder(holder);
    String secret = HexFormat.of().formatHex(Secret.random(16));
    Instant now = Micros.toInstant(keyrings.get(0).store.now());
    List<String> spaces = keyrings.stream().map(keyring -> keyring.name).toList();
    Token token = new Token(Jwt.idOf(secret), holder, grants, spaces, now, now.plus(ttl));
    List<Jwt> links =
        keyrings.stream()
            .map(keyring -> Jwt.sign(token, secret, keyring.name, keyring.key.findOrMake()))
            .toList();
    String text = Jwt.join(links);
    for (int i = 0; i < links.size(); i++) {
      keyrings.get(i).register.add(token, links.get(i).digest());
    }
    return text;
  }

  /** The spaces that a token says it is for, which only {@link #admit} can confirm. */
  public static List<String> spacesNamedBy(String token) {
    return Jwt.split(token).stream().map(Jwt::space).distinct().toList();
  }

  /**
   * The rights of whoever shows this token. Cheap enough to ask on each request.
   *
   * @throws AccessException unless it is a live token of this space
   */
  public Pass admit(String token) {
    catchUp();
    Pass pass = remembered.get(token);
    if (pass == null) {
      pass = verify(token);
      if (remembered.size() >= MOST_REMEMBERED) {
        remembered.clear();
      }
      remembered.put(token, pass);
    }
    pass.check();
    return pass;
  }

  private Pass verify(String text) {
    List<Jwt> links = Jwt.split(text).stream().filter(link -> link.space().equals(name)).toList();
    if (links.isEmpty()) {
      throw AccessException.forbidden(
          "the token is not for the space " + name + ": make one with linden token --name " + name);
    }
    Jwt link = links.get(0);
    byte[] secret =
        key.find().filter(found -> Jwt.isChain(links, found)).orElseThrow(Keyring::notIssuedHere);
    Token token =
        line(link.id())
            .filter(line -> line.digest().equals(link.digest()))
            .orElseThrow(() -> Pass.refusal(link.expires().minusSeconds(1), store.now()))
            .token();
    Pass pass = pass(token, secret);
    for (Jwt next : links.subList(1, links.size())) {
      token = next.narrowing(token);
      pass = pass.narrowed(token, secret);
    }
    return pass;
  }

  private Optional<Register.Line> line(String id) {
    if (register.find(id).isEmpty()) {
      refresh(); // It may have been issued just now.
    }
    return register.find(id);
  }

  private Pass pass(Token token, byte[] secret) {
    return passes.computeIfAbsent(token.id(), id -> new Pass(token, space, register, secret));
  }

  /**
   * The rights behind a {@linkplain Pass#warrant warrant}. Anyone can write one, so it must come
   * from where only a server could have put it.
   *
   * @throws AccessException if the token has since expired or been revoked
   */
  public Pass honour(String warrant) {
    catchUp();
    Fields fields = Fields.read(Bytes.of(warrant.getBytes(StandardCharsets.UTF_8)));
    Token root =
        line(fields.text("root"))
            .orElseThrow(
                () -> AccessException.unauthenticated("the token has expired or been revoked"))
            .token();
    byte[] secret = key.find().orElseThrow(Keyring::notIssuedHere);
    Pass pass = pass(root, secret);
    for (Fields narrowed : fields.list("narrowed")) {
      pass = pass.narrowed(Token.read(narrowed), secret);
    }
    pass.check();
    return pass;
  }

  private void catchUp() {
    loop.start();
    if (System.nanoTime() - readAt >= FRESH) {
      refresh();
    }
  }

  /** In the same words whether or not the token's space exists. */
  public static AccessException notIssuedHere() {
    return AccessException.unauthenticated(
        "the token was not issued here, or has been altered: make one with linden token, on this server's store");
  }

  /** The live tokens, oldest first. */
  public List<Token> tokens() {
    return register.tokens();
  }

  /** The live token with this id, or all that have this name. */
  public List<Token> tokens(String idOrName) {
    return tokens().stream()
        .filter(token -> token.id().equals(idOrName) || token.name().equals(idOrName))
        .toList();
  }

  /** Whether nobody can get in. */
  public boolean isEmpty() {
    return tokens().isEmpty();
  }

  /**
   * Revokes {@link #tokens(String) these tokens}, and returns them. It takes half a second, after
   * which no server admits them.
   */
  public List<Token> revoke(String idOrName) {
    List<Token> revoked = tokens(idOrName);
    revoked.forEach(token -> register.revoke(token.id()));
    if (!revoked.isEmpty()) {
      Threads.pause(FRESH);
    }
    return revoked;
  }

  /**
   * Revokes the narrowed tokens with this id or this whole name, and all that came from them. They
   * are on no record, so it returns the live tokens that they can have come from.
   */
  public List<Token> revokeNarrowed(String idOrName) {
    List<Token> roots = rootsOf(idOrName);
    roots.forEach(
        root ->
            register.revoke(
                idOrName.startsWith(root.id()) ? idOrName : Register.bar(root, idOrName)));
    if (!roots.isEmpty()) {
      Threads.pause(FRESH);
    }
    return roots;
  }

  /** The live tokens from which one with this id or name can have been narrowed. */
  public List<Token> rootsOf(String idOrName) {
    return tokens().stream()
        .filter(
            root -> idOrName.startsWith(root.id() + "-") || idOrName.startsWith(root.name() + "/"))
        .toList();
  }

  private void refresh() {
    long begun = System.nanoTime();
    register.read();
    readAt = begun;
  }

  private long poll() {
    long pause = FRESH / 2;
    try {
      refresh();
      outage.succeeded();
    } catch (StoreException e) {
      pause = Math.max(pause, outage.failed(e));
    }
    if (passes.values().removeIf(Pass::endIfOver)) {
      remembered.values().removeIf(Pass::isOver);
    }
    return pause;
  }

  @Override
  public void close() {
    loop.stop(Duration.ofSeconds(1));
  }
}
