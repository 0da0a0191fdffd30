package dev.linden.internal.server.governed;

import dev.linden.AccessException;
import dev.linden.CallFailedException;
import dev.linden.facts.Database;
import dev.linden.facts.Entity;
import dev.linden.facts.Facts;
import dev.linden.facts.QueryLimitException;
import dev.linden.internal.desk.NoStreamException;
import dev.linden.internal.facts.datalog.plan.Execution;
import dev.linden.internal.facts.governed.Charter;
import dev.linden.internal.facts.governed.Disclosure;
import dev.linden.internal.programs.value.Fuel;
import dev.linden.internal.server.access.Pass;
import dev.linden.internal.value.Text;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** One governed run, from when it is paid for until it is on record. For one thread. */
final class Run {
  private static final int LONGEST_NOTE = 500;

  private final Facts facts;
  private final Pass pass;
  private final Fuel fuel;
  private final long paid;
  private final Disclosure disclosure;
  private final long room;

  /**
   * Each as it was when the run first read it, so that no two of its queries see different moments.
   */
  private final Map<String, Database> streams = new TreeMap<>();

  private long bytes;

  private Run(
      Facts facts, Pass pass, List<Charter> charters, long paid, Fuel fuel, Runnable check) {
    this.facts = facts;
    this.pass = pass;
    this.fuel = fuel;
    this.paid = paid;
    this.disclosure = new Disclosure(charters, check);
    this.room = charters.get(charters.size() - 1).result();
  }

  /**
   * Neither a result nor an error leaves before the run is on record.
   *
   * @param text all that was sent, which is recorded, and costs a unit of fuel for each character
   */
  static <T> T perform(
      Facts facts, Pass pass, String text, long wanted, Runnable check, Function<Run, T> work) {
    RunBook book = new RunBook(facts, pass);
    long least = Charter.LEAST_FUEL + text.length();
    if (least > Math.min(wanted, Objects.requireNonNull(pass.grants().charter()).fuel())) {
      throw outOfFuel();
    }
    RunBook.Ticket ticket = book.begin(Text.clean(text), least, wanted);
    try (Fuel fuel = new Fuel(ticket.fuel() - least, check)) {
      Run run = new Run(facts, pass, book.charters(), ticket.fuel(), fuel, check);
      T result;
      try {
        result = work.apply(run);
      } catch (RuntimeException e) {
        RuntimeException told = run.told(e);
        book.end(
            ticket,
            fuel.left(),
            entity ->
                run.describe(entity, "failed")
                    .set(
                        "run/error",
                        Text.clean(Text.cut(String.valueOf(told.getMessage()), LONGEST_NOTE))));
        throw told;
      }
      book.end(
          ticket,
          fuel.left(),
          entity -> run.describe(entity, "answered").set("run/bytes", run.bytes));
      return result;
    }
  }

  private Entity describe(Entity run, String outcome) {
    return run.set("run/outcome", outcome).set("run/streams", String.join(" ", streams.keySet()));
  }

  Fuel fuel() {
    return fuel;
  }

  long fuelUsed() {
    return paid - fuel.left();
  }

  /** No result can have more rows. */
  long mostRows() {
    return room;
  }

  Database open(String stream) {
    pass.requireToCompute(stream);
    return streams.computeIfAbsent(stream, name -> disclosure.veil(present(name)));
  }

  private Database present(String stream) {
    Database present = facts.stream(stream).database();
    if (present.t() == 0) {
      throw new NoStreamException("there is no stream " + stream);
    }
    return present;
  }

  <T> T ask(
      String query,
      Map<String, Database> views,
      List<?> inputs,
      long limit,
      LongConsumer steps,
      Function<Execution, T> use) {
    return disclosure.ask(query, views, inputs, limit, steps, use);
  }

  /** Counts a part of the result. */
  String release(String text) {
    bytes += text.getBytes(StandardCharsets.UTF_8).length;
    if (bytes > room) {
      throw new QueryLimitException(
          QueryLimitException.Kind.MEMORY,
          "the result is over the token's limit of " + room + " bytes: aggregate, or add a limit");
    }
    return text;
  }

  /** An error can quote what the run has read, so it is no larger than a result. */
  private RuntimeException told(RuntimeException failure) {
    if (failure instanceof Fuel.Exhausted) {
      return outOfFuel();
    }
    byte[] message = String.valueOf(failure.getMessage()).getBytes(StandardCharsets.UTF_8);
    if (message.length <= room) {
      return failure;
    }
    String start = new String(message, 0, (int) room, StandardCharsets.UTF_8);
    if (failure instanceof AccessException) {
      return AccessException.forbidden(start);
    } else if (failure instanceof CallFailedException) {
      return new CallFailedException(start);
    }
    return failure instanceof IllegalArgumentException
        ? new IllegalArgumentException(start)
        : failure;
  }

  private static QueryLimitException outOfFuel() {
    return new QueryLimitException(
        QueryLimitException.Kind.FUEL,
        "out of fuel: ask for less, or ask the owner for a token with more");
  }
}
