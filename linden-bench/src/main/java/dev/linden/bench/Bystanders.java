package dev.linden.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** What a heavily used feature costs the jobs that do not use it, beside the same jobs alone. */
final class Bystanders {

  private Bystanders() {}

  static List<Measurement> drain(Arena arena) {
    Map<String, ToDoubleFunction<String>> scenes = new LinkedHashMap<>();
    for (Scene scene : Scene.values()) {
      scenes.put(scene.description, url -> arena.java(Scene.class, scene, url));
    }
    Map<String, Double> medians = arena.medians(scenes);
    double alone = Objects.requireNonNull(medians.remove(Scene.ALONE.description));
    return medians.entrySet().stream()
        .map(
            scene ->
                new Measurement(
                    "drain 400,000 no-op jobs " + scene.getKey(),
                    "jobs/s",
                    scene.getValue(),
                    "Linden, the same jobs alone",
                    alone,
                    Map.of()))
        .toList();
  }
}
