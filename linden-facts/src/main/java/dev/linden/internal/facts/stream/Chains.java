package dev.linden.internal.facts.stream;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.linden.internal.value.Text;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The chains that this process holds for one home. Those that nobody uses may be let go. */
public final class Chains {

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,127}");

  private final Home home;
  private final Cache<String, Chain> held = Caffeine.newBuilder().softValues().build();
  private long version;

  public Chains(Home home) {
    this.home = home;
  }

  public static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  public static void checkName(String name) {
    if (!isName(name)) {
      throw new IllegalArgumentException(
          Text.quoted(name)
              + " cannot name a stream: use up to 128 letters, digits, dots, dashes and"
              + " underscores, and begin with a letter or a digit");
    }
  }

  public Chain get(String name) {
    checkName(name);
    return held.get(name, unused -> new Chain(home.stored(name)));
  }

  /**
   * Finds out which streams have grown, so that each is {@linkplain Chain#known known} as of this
   * call. Returns a number that rises whenever one may have.
   */
  public synchronized long hear() {
    Optional<Predicate<String>> grown = home.grown();
    if (grown.isPresent()) {
      version++;
      for (Chain chain : held.asMap().values()) {
        if (grown.get().test(chain.name)) {
          chain.mayHaveGrown();
        }
      }
    }
    return version;
  }
}
