package dev.linden.bench.micro;

import dev.linden.Match;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.match.Signatures;
import dev.linden.internal.store.Signature;
import org.openjdk.jmh.annotations.Benchmark;

/** One tuple of three tags against one template. */
public class MatchBenchmark extends Micro {

  Tuple tuple = invoice(42);
  Template hit = Template.of("kind", "send-invoice", "customer", "acme-42");
  Template miss = Template.of("kind", "send-invoice", "customer", "acme-43");
  Template range = Template.of("customer", Match.prefix("acme"), "number", Match.atLeast(10));

  @Benchmark
  public Signature signature() {
    return Signatures.of(tuple);
  }

  @Benchmark
  public Signature mask() {
    return Signatures.mask(hit);
  }

  @Benchmark
  public boolean exactHit() {
    return hit.matches(tuple);
  }

  @Benchmark
  public boolean exactMiss() {
    return miss.matches(tuple);
  }

  @Benchmark
  public boolean operators() {
    return range.matches(tuple);
  }
}
