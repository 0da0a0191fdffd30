package dev.linden.internal.server.access;

import dev.linden.AccessException;
import dev.linden.Space;
import dev.linden.Watch;
import dev.linden.internal.engine.LocalSpace;
import dev.linden.internal.store.Micros;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.ElasticPool;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** A token that has been admitted to one space. It lasts until it expires or is revoked. */
public final class Pass {

  private static final Executor ENDINGS = new ElasticPool("linden-token-ended");

  private final Token token;
  private final long expires;
  private final Store store;
  private final Register register;
  private final Space space;
  private final Set<Ending> endings = ConcurrentHashMap.newKeySet();

  Pass(Token token, LocalSpace engine, Register register, Receipts receipts) {
    this.token = token;
    this.expires = Micros.of(token.expires());
    this.store = engine.store();
    this.register = register;
    this.space = new GuardedSpace(this, engine, receipts, token.name());
  }

  /** The space as the token may use it. Closing it closes only the workers that it started. */
  public Space space() {
    return space;
  }

  public String id() {
    return token.id();
  }

  public String name() {
    return token.name();
  }

  public Grants grants() {
    return token.grants();
  }

  public Instant expires() {
    return token.expires();
  }

  /** Throws {@link AccessException} once the token has expired or been revoked. */
  public void check() {
    if (isOver()) {
      throw refusal();
    }
  }

  /**
   * Runs the action once, within a second of the token's end, unless the result is closed first.
   */
  public Watch onEnd(Runnable action) {
    Ending ending = new Ending(action);
    endings.add(ending);
    if (isOver()) {
      ending.run();
    }
    return ending;
  }

  boolean isOver() {
    return store.now() >= expires || register.find(token.id()).isEmpty();
  }

  boolean endIfOver() {
    boolean over = isOver();
    if (over) {
      endings.forEach(Ending::run);
    }
    return over;
  }

  AccessException refusal() {
    return refusal(token.expires(), store.now());
  }

  static AccessException refusal(Instant expires, long now) {
    return AccessException.unauthenticated(
        "the token has "
            + (Micros.of(expires) <= now ? "expired" : "been revoked")
            + ": get a new one from linden token");
  }

  private final class Ending implements Watch {

    private final Runnable action;

    Ending(Runnable action) {
      this.action = action;
    }

    // On a thread of its own, so that a stalled caller cannot delay the revocation of others.
    void run() {
      if (endings.remove(this)) {
        ENDINGS.execute(action);
      }
    }

    @Override
    public void close() {
      endings.remove(this);
    }
  }
}
