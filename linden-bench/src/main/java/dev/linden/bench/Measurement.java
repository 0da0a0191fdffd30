package dev.linden.bench;

import dev.linden.internal.json.Json;
import dev.linden.internal.json.ValueJson;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Linden's figure and its yardstick's, each the median of its runs.
 *
 * @param others the medians of the peer's other settings
 */
record Measurement(
    String work,
    String unit,
    double linden,
    String peerName,
    double peer,
    Map<String, Double> others) {

  /** Against the contender with the highest figure. */
  static Measurement againstBest(String work, String unit, Map<String, Double> medians) {
    Map<String, Double> peers = new LinkedHashMap<>(medians);
    double linden = Objects.requireNonNull(peers.remove(Arena.LINDEN));
    String best = Collections.max(peers.entrySet(), Map.Entry.comparingByValue()).getKey();
    return new Measurement(
        work, unit, linden, best, Objects.requireNonNull(peers.remove(best)), peers);
  }

  String json(String row) {
    return Json.write(
        out -> {
          out.writeStartObject();
          ValueJson.write(row.matches("\\d+") ? Long.valueOf(row) : row, out.writeName("row"));
          out.writeStringProperty("work", work);
          out.writeNumberProperty("linden", rounded(linden));
          out.writeNumberProperty("peer", rounded(peer));
          out.writeStringProperty("unit", unit);
          out.writeNumberProperty("ratio", Math.round(100 * linden / peer) / 100.0);
          out.writeStringProperty("peerName", peerName);
          out.writeObjectPropertyStart("others");
          others.forEach((name, figure) -> out.writeNumberProperty(name, rounded(figure)));
          out.writeEndObject().writeEndObject();
        });
  }

  static BigDecimal rounded(double figure) {
    return BigDecimal.valueOf(figure).setScale(figure < 100 ? 2 : 0, RoundingMode.HALF_UP);
  }
}
