package dev.linden.internal.follow;

import dev.linden.Bytes;
import dev.linden.internal.desk.Original;
import dev.linden.internal.desk.OwnFacts;
import dev.linden.internal.desk.StreamPattern;
import dev.linden.internal.facts.stream.Chains;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What to follow of one server.
 *
 * @param connect is asked again after each failure, so that a new token can be picked up
 * @param prefix goes before the name of each copy
 * @param key the only writer to trust; null for whoever began each stream
 */
public record Origin(
    String url,
    Supplier<Original> connect,
    List<StreamPattern> streams,
    String prefix,
    @Nullable Bytes key) {

  public Origin {
    for (StreamPattern pattern : streams) {
      String start = prefix + pattern.start();
      if (!start.isEmpty()) {
        OwnFacts.writable(start);
      }
    }
  }

  /** Those that are given by their whole names. */
  List<String> named() {
    return streams.stream().filter(pattern -> !pattern.isOpen()).map(StreamPattern::start).toList();
  }

  /** The origin is not trusted to offer only what was asked for, or only names. */
  boolean isWanted(String stream) {
    return Chains.isName(stream)
        && Chains.isName(prefix + stream)
        && !(prefix + stream).startsWith(OwnFacts.RESERVED)
        && streams.stream().anyMatch(pattern -> pattern.matches(stream));
  }
}
