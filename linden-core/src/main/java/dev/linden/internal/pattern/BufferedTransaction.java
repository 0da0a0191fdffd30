package dev.linden.internal.pattern;

import dev.linden.Claim;
import dev.linden.ClaimLostException;
import dev.linden.Entry;
import dev.linden.Settlement;
import dev.linden.Space;
import dev.linden.TakeAll;
import dev.linden.Template;
import dev.linden.Transaction;
import dev.linden.Tuple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A transaction is a set of claims, and puts that wait for the one {@code done} of them all. */
public final class BufferedTransaction implements Transaction {

  private final Space space;
  private final List<Claim> claims = new ArrayList<>();
  private final List<Tuple> puts = new ArrayList<>();
  private boolean ended;

  public BufferedTransaction(Space space) {
    this.space = space;
  }

  @Override
  public void put(Tuple tuple) {
    checkOpen();
    puts.add(Objects.requireNonNull(tuple));
  }

  @Override
  public Optional<Tuple> take(Template template, Duration wait) {
    Optional<Tuple> own = own(template);
    own.ifPresent(puts::remove);
    return own.or(() -> space.take(template, wait).map(this::hold));
  }

  @Override
  public Optional<Tuple> read(Template template, Duration wait) {
    return own(template).or(() -> space.read(template, wait).map(Entry::tuple));
  }

  @Override
  public List<Tuple> takeAll(TakeAll take) {
    checkOpen();
    return space.takeAll(take).stream().map(this::hold).toList();
  }

  private Optional<Tuple> own(Template template) {
    checkOpen();
    return puts.stream()
        .filter(
            tuple ->
                tuple.policy().delay().isZero()
                    && tuple.policy().after() == null
                    && template.matches(tuple))
        .max(Comparator.comparingInt(tuple -> tuple.policy().priority()));
  }

  private Tuple hold(Claim claim) {
    claims.add(claim);
    return claim.tuple();
  }

  @Override
  public void commit() {
    checkOpen();
    try {
      if (claims.isEmpty()) {
        space.putAll(puts);
      } else {
        space.settle(new Settlement.Done(claims.stream().map(Claim::receipt).toList(), puts));
      }
      ended = true;
    } catch (ClaimLostException e) {
      abort();
      throw e;
    }
  }

  @Override
  public void abort() {
    checkOpen();
    ended = true;
    try {
      space.settleEach(
          claims.stream()
              .<Settlement>map(claim -> new Settlement.Release(claim.receipt(), Duration.ZERO))
              .toList());
    } finally {
      claims.forEach(Claim::detach); // If the store is away, they lapse.
    }
  }

  @Override
  public void close() {
    if (!ended) {
      abort();
    }
  }

  private void checkOpen() {
    if (ended) {
      throw new IllegalStateException("the transaction has ended");
    }
  }
}
