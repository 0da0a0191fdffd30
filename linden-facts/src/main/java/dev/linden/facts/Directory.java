package dev.linden.facts;

import dev.linden.Symbol;
import dev.linden.internal.facts.stream.Chains;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where agents find each other. An agent advertises in a stream of its own, {@code agent.NAME}, as
 * an entity with {@code :agent/name}, an {@code :agent/stream} for each stream that it writes, and
 * whatever else it says of itself. Thread-safe.
 */
public final class Directory {

  private static final String PREFIX = "agent.";
  private static final String NAME = "agent/name";
  private static final String STREAM = "agent/stream";

  private final Facts facts;
  private final Merge agents;

  Directory(Facts facts) {
    this.facts = facts;
    this.agents = facts.merge(name -> name.startsWith(PREFIX));
  }

  /** All the advertisements, to query or watch. */
  public Merge agents() {
    return agents;
  }

  /** Says who an agent is and which streams it writes, in place of what it said before. */
  public Transacted advertise(String agent, Entity description, String... streams) {
    Entity self = Entity.of(NAME, agent, STREAM, List.of(streams));
    Arrays.stream(streams).forEach(facts::stream); // It refuses a name that none can have.
    description.attributes.forEach(self.attributes::putIfAbsent);
    FactStream own = facts.stream(PREFIX + agent);
    Changes changes = Changes.of(self).declare(NAME, Trait.IDENTITY, Trait.STRING);
    said(own).forEach(attribute -> changes.retract(self, attribute.name()));
    return own.transact(changes);
  }

  /** Takes an agent's advertisement back. Its streams stay. */
  public void withdraw(String agent) {
    FactStream own = facts.stream(PREFIX + agent);
    if (!said(own).isEmpty()) {
      own.transact(Changes.of().retract(Entity.having(NAME, agent)));
    }
  }

  private static List<Symbol> said(FactStream own) {
    return own
        .database()
        .query("[:find ?attribute :where [?e :agent/name] [?e ?a] [?a :db/ident ?attribute]]")
        .rows()
        .stream()
        .map(row -> (Symbol) Objects.requireNonNull(row.get(0)))
        .toList();
  }

  /** Every advertised stream, now or later, as one source. */
  public Merge discover() {
    return discover("[:find ?stream :where [_ :agent/stream ?stream]]");
  }

  /**
   * The streams that a query over the advertisements names in its first column, now or later, as
   * one source. A value that can name no stream is passed over.
   */
  public Merge discover(String query, @Nullable Object... inputs) {
    Query.of(query);
    return new Merge(
        facts,
        new Supplier<>() {
          private @Nullable Database asked;
          private List<String> names = List.of();

          @Override
          public synchronized Collection<String> get() {
            Database now = agents.known();
            if (!now.equals(asked)) {
              names = streamsIn(now.query(query, inputs));
              asked = now;
            }
            return names;
          }
        });
  }

  private static List<String> streamsIn(Answer answer) {
    List<String> names = new ArrayList<>();
    for (List<@Nullable Object> row : answer.rows()) {
      if (row.get(0) instanceof String name && Chains.isName(name)) {
        names.add(name);
      }
    }
    return names;
  }
}
