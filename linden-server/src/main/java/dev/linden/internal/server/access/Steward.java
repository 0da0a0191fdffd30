package dev.linden.internal.server.access;

import dev.linden.AccessException;
import dev.linden.Entry;
import dev.linden.Filter;
import dev.linden.Match;
import dev.linden.Schedule;
import dev.linden.Space;
import dev.linden.State;
import dev.linden.Template;
import dev.linden.internal.pattern.Calls;
import dev.linden.internal.schedule.Ticks;
import dev.linden.internal.value.Text;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** The operator's changes that take more than one check, confined to a token's admin grants. */
final class Steward {

  private final Space space;
  private final Grants grants;
  private final String name;

  Steward(Space space, Grants grants, String name) {
    this.space = space;
    this.grants = grants;
    this.name = name;
  }

  Filter narrow(Filter filter) {
    return narrow(Verb.ADMIN, filter);
  }

  private Filter narrow(Verb verb, Filter filter) {
    UUID id = filter.id();
    if (id == null || grants.covers(verb) || grants.templates(verb).isEmpty()) {
      return filter.matching(grants.narrow(verb, filter.template()));
    }
    // Tags never change, so the grant that has this tuple now can stand for them all.
    Optional<Entry> entry = space.find(id);
    Template granted =
        grants.templates(verb).stream()
            .filter(template -> entry.filter(template::matches).isPresent())
            .findAny()
            .orElse(null);
    if (granted == null && entry.filter(found -> grants.allows(Verb.READ, found)).isPresent()) {
      throw grants.refusal(verb, "the tuple " + id);
    }
    return granted != null ? filter : filter.matching(Template.of("kind", Match.in()));
  }

  /** Also lets the maker of a {@linkplain Space#call call} clear its request and reply away. */
  long cancel(Filter filter) {
    if (grants.covers(Verb.ADMIN)) {
      return space.cancel(filter);
    } else if (filter.id() != null
        && space.find(filter.id()).filter(this::isOwnRequest).isPresent()) {
      return space.cancel(filter);
    } else if (Calls.isForOneReply(filter.template())
        && filter.states().isEmpty()
        && !grants.covers(Verb.ADMIN, filter.template())) {
      return space.cancel(narrow(Verb.TAKE, filter.in(State.READY, State.DELAYED)));
    }
    return space.cancel(narrow(filter));
  }

  private boolean isOwnRequest(Entry entry) {
    return Calls.isRequest(entry.tuple())
        && entry.putBy().equals(name)
        && grants.allows(Verb.PUT, entry);
  }

  void schedule(Schedule schedule) {
    grants.require(Verb.ADMIN, schedule.tuple());
    if (!owns(schedule)) {
      throw grants.refusal(Verb.ADMIN, "every tick of the schedule " + schedule.name());
    }
    // Its name is the putBy of its ticks.
    if (!grants.covers(Verb.ADMIN) && !schedule.name().startsWith(name + "/")) {
      throw AccessException.forbidden(
          "the token's schedules have names that start with " + Text.quoted(name + "/"));
    }
    requireNoOtherHas(schedule.name());
    space.schedule(schedule);
  }

  boolean unschedule(String schedule) {
    requireNoOtherHas(schedule);
    return space.unschedule(schedule);
  }

  private void requireNoOtherHas(String schedule) {
    if (grants.templates(Verb.ADMIN).isEmpty()
        || space.schedules().stream().anyMatch(set -> set.name().equals(schedule) && !owns(set))) {
      throw grants.refusal(Verb.ADMIN, "the schedule " + Text.quoted(schedule));
    }
  }

  /** A tick adds a tag, on which a grant may have a condition. */
  private boolean owns(Schedule schedule) {
    Template after = schedule.tuple().policy().after();
    return (after == null || grants.covers(Verb.READ, after))
        && grants.allows(Verb.ADMIN, schedule.tuple())
        && grants.allows(Verb.ADMIN, Ticks.stamp(schedule.tuple(), Instant.EPOCH));
  }
}
