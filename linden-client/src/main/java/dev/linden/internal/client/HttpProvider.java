package dev.linden.internal.client;

import dev.linden.Observer;
import dev.linden.Space;
import dev.linden.internal.engine.Remote;
import java.time.Duration;
import java.time.InstantSource;

/** Opens {@code http://} and {@code https://} places. */
public final class HttpProvider implements Remote.Provider {
  @Override
  public Space open(Remote remote, Observer observer) {
    return HttpSpace.open(remote, observer, InstantSource.system(), Duration.ofSeconds(1));
  }
}
