package dev.linden.bench.arena;

import dev.linden.bench.trial.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The figures of every run of a contest. A contender that was left out has none. */
public final class Standings {

  private final Map<String, List<Figures>> runs = new LinkedHashMap<>();

  void add(String contender, Figures figures) {
    runs.computeIfAbsent(contender, unused -> new ArrayList<>()).add(figures);
  }

  /** One figure of one contender. */
  public Optional<Side> side(String contender, String figure) {
    return Optional.ofNullable(runs.get(contender)).map(all -> Side.of(contender, figure, all));
  }

  /** Linden against the fastest of the others. */
  public Measurement againstBest(String work, String figure, Unit unit, Target target) {
    return against("", work, figure, unit, target);
  }

  /** Linden against the fastest whose name starts so. If another is faster, the line says so. */
  public Measurement against(String peer, String work, String figure, Unit unit, Target target) {
    List<Side> peers =
        runs.keySet().stream()
            .filter(name -> !name.equals(Contender.LINDEN))
            .flatMap(name -> side(name, figure).stream())
            .sorted(Comparator.comparingDouble(side -> -unit.speed(side.median())))
            .toList();
    Optional<Side> linden = side(Contender.LINDEN, figure);
    Optional<Side> yardstick =
        peers.stream().filter(side -> side.name().startsWith(peer)).findFirst();
    Map<String, Double> others = new LinkedHashMap<>();
    peers.forEach(side -> others.put(side.name(), side.median()));
    yardstick.ifPresent(side -> others.remove(side.name()));
    Measurement measurement =
        new Measurement(work, unit, target, linden, yardstick).with("others", others);
    if (linden.isPresent() && yardstick.isPresent() && !yardstick.get().equals(peers.get(0))) {
      measurement.with("ratioToFastest", measurement.ratio(linden.get(), peers.get(0)));
    }
    return measurement;
  }
}
