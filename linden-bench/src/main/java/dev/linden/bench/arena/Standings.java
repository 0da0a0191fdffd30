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
    List<Side> peers =
        runs.keySet().stream()
            .filter(name -> !name.equals(Contender.LINDEN))
            .flatMap(name -> side(name, figure).stream())
            .sorted(Comparator.comparingDouble(side -> -unit.speed(side.median())))
            .toList();
    Map<String, Double> others = new LinkedHashMap<>();
    peers.stream().skip(1).forEach(side -> others.put(side.name(), side.median()));
    return new Measurement(
            work, unit, target, side(Contender.LINDEN, figure), peers.stream().findFirst())
        .with("others", others);
  }
}
