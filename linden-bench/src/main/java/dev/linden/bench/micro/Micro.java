package dev.linden.bench.micro;

import dev.linden.Tuple;
import dev.linden.internal.match.Signatures;
import dev.linden.internal.store.TupleRow;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The settings and the tuples that the JMH benchmarks share. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public abstract class Micro {

  protected static Tuple invoice(int number) {
    return Tuple.of("kind", "send-invoice", "customer", "acme-" + number % 100, "number", number)
        .data(Map.of("total", 1999, "currency", "EUR"));
  }

  /** As it would be stored. Rows are in the order of their numbers. */
  protected static TupleRow row(int number, Tuple tuple) {
    return new TupleRow(
        new UUID(1, number),
        0,
        Signatures.of(tuple),
        0,
        tuple.tagsJson(),
        tuple.dataJson(),
        null,
        null,
        1,
        "bench",
        0,
        0);
  }
}
