package dev.linden.internal.server.http;

import dev.linden.Linden;
import dev.linden.Space;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The spaces that a server has open, each from its first use until the server stops. */
public final class Spaces implements AutoCloseable {
  private final Linden place;
  private final String home;
  private final Map<String, Space> open = new ConcurrentHashMap<>();

  /** Opens the space named {@code home}, and makes it if it is missing. */
  public Spaces(Linden place, String home) {
    this.place = place;
    this.home = home;
    open.put(home, place.name(home).open());
  }

  /** The name of the space that the server was started on. */
  public String home() {
    return home;
  }

  /** The names of those that are open, in order. */
  public List<String> names() {
    return open.keySet().stream().sorted().toList();
  }

  public Space existing(String name) {
    return open.computeIfAbsent(name, unused -> place.name(name).existing().open());
  }

  @Override
  public void close() {
    open.values().forEach(Space::close);
  }
}
