package dev.linden.internal.engine;

import dev.linden.Observer;
import dev.linden.Space;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Which space to open on a server.
 *
 * @param token null for the one in {@code LINDEN_TOKEN}
 * @param trust a PEM file of certificates; null for {@code LINDEN_CA_FILE}, or else the JVM's own
 */
public record Remote(
    String url, String name, String as, @Nullable String token, @Nullable Path trust) {

  /** Opens such spaces. It is found by {@link java.util.ServiceLoader}. */
  public interface Provider {
    Space open(Remote remote, Observer observer);
  }

  public Space open(List<Observer> observers) {
    return ServiceLoader.load(Provider.class, Remote.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a server's URL needs linden-client on the class path"))
        .open(this, new Observers(observers));
  }

  @Override
  public String toString() {
    return "space " + name; // Never the token.
  }
}
