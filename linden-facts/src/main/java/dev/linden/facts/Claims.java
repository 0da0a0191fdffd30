package dev.linden.facts;

import dev.linden.Symbol;
import dev.linden.internal.facts.transact.Db;
import java.util.Optional;

/**
 * Claims by append, for agents that share no database. Each claims in its own stream, and every
 * reader of the same streams finds the same winner: the earliest claim, and of those the one with
 * the least {@code :db/origin}, which does not depend on what a reader calls its replicas. A claim
 * that arrives late can overturn the winner, so work that cannot be undone should be taken from the
 * space instead.
 */
public final class Claims {

  /** The rules {@code (claim ?subject ?stream ?rank)} and {@code (winner ?subject ?stream)}. */
  public static final String RULES =
      """
      [[(claim ?subject ?stream ?rank)
        [_ :claim/on ?subject ?tx]
        [?tx :db/txInstant ?at]
        [?tx :db/stream ?stream]
        [?tx :db/origin ?origin]
        [(tuple ?at ?origin) ?rank]]

       [(winner ?subject ?stream)
        (claim ?subject ?stream ?rank)
        (not-join [?subject ?rank]
          (claim ?subject _ ?rival)
          [(< ?rival ?rank)])]]
      """;

  private static final String ON = "claim/on";

  private Claims() {}

  /**
   * A claim, to append to the claimant's stream. To claim again keeps the first claim's rank.
   *
   * @param subject a value that means the same in every stream, such as a content hash
   */
  public static Changes claim(Object subject) {
    Entity claims = claims();
    return Changes.of(claims).declare(ON, Trait.MANY, Trait.ANY).add(claims, ON, subject);
  }

  /** Gives a claim up, so that the next in rank wins. */
  public static Changes release(Object subject) {
    Entity claims = claims();
    return Changes.of(claims).retract(claims, ON, subject);
  }

  private static Entity claims() {
    return Entity.of(Db.IDENT.name(), new Symbol("claim/held"));
  }

  /** The name of the stream that has won; empty if there is no claim. */
  public static Optional<String> winner(Database claims, Object subject) {
    String query = "[:find ?stream . :in $ % ?subject :where (winner ?subject ?stream)]";
    return Optional.ofNullable((String) claims.query(query, RULES, Changes.plain(subject)).value());
  }
}
