package dev.linden.bench.arena;

import dev.linden.bench.trial.Figures;
import java.util.Optional;

/**
 * One line of the output: Linden's figure beside its yardstick's. Either may have been left out.
 */
public final class Measurement {

  private final String work;
  private final Unit unit;
  private final Target target;
  private final Optional<Side> linden;
  private final Optional<Side> peer;
  private Figures extras = Figures.NONE;
  private boolean spoiled;

  public Measurement(
      String work, Unit unit, Target target, Optional<Side> linden, Optional<Side> peer) {
    this.work = work;
    this.unit = unit;
    this.target = target;
    this.linden = linden;
    this.peer = peer;
  }

  /** Adds a field to the line. */
  public Measurement with(String name, Object value) {
    extras = extras.with(name, value);
    return this;
  }

  /** Adds a figure that must be under a bound, or else the target is missed whatever the ratio. */
  public Measurement withUnder(String name, double figure, double bound) {
    spoiled |= figure >= bound;
    return with(name, figure).with(name + "Target", bound);
  }

  public String json(String row, double scale) {
    Optional<Double> ratio = linden.flatMap(ours -> peer.map(theirs -> ratio(ours, theirs)));
    Figures line =
        Figures.of("row", row.matches("\\d+") ? Long.valueOf(row) : row)
            .with("work", work)
            .with("linden", linden.map(Side::median).orElse(null))
            .with("peer", peer.map(Side::median).orElse(null))
            .with("unit", unit.symbol)
            .with("ratio", ratio.orElse(null))
            .with(target.isCeiling() ? "atMost" : "atLeast", target.bound())
            .with("met", ratio.map(value -> target.isMetBy(value) && !spoiled).orElse(null))
            .with("peerName", peer.map(Side::name).orElse(null))
            .with(extras)
            .with(details("linden", linden))
            .with(details("peer", peer));
    return (scale == 1 ? line : line.with("scale", scale)).rounded().json();
  }

  double ratio(Side ours, Side theirs) {
    return target.ratio(unit.speed(ours.median()) / unit.speed(theirs.median()));
  }

  private static Figures details(String prefix, Optional<Side> side) {
    return side.map(
            present ->
                Figures.of(prefix + "Runs", present.runs())
                    .with(prefix + "Details", present.details().values()))
        .orElse(Figures.NONE);
  }
}
