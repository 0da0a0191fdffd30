package dev.linden.bench.micro;

import dev.linden.internal.sql.FeedCodec;
import dev.linden.internal.store.Change;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A feed row of a thousand puts; the time is for each. */
@OperationsPerInvocation(FeedCodecBenchmark.CHANGES)
public class FeedCodecBenchmark extends Micro {

  static final int CHANGES = 1_000;

  List<Change> changes =
      IntStream.range(0, CHANGES).mapToObj(n -> Change.of(row(n, invoice(n)))).toList();
  byte[] body = FeedCodec.encode(changes);

  @Benchmark
  public byte[] encode() {
    return FeedCodec.encode(changes);
  }

  @Benchmark
  public List<Change> decode() {
    return FeedCodec.decode(body);
  }
}
