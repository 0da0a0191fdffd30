package dev.linden.internal.facts.stream;

import dev.linden.Bytes;
import dev.linden.facts.ContentException;
import dev.linden.facts.Hash;
import dev.linden.facts.IntegrityException;
import dev.linden.facts.IntegrityException.Kind;
import dev.linden.facts.StreamFeed;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks a feed that is not trusted. */
public final class Audit {

  private Audit() {}

  /**
   * The entries of one page that lie beyond a tip, once they are known to be its writer's. The page
   * is asked for from the tip's own entry, so that a fork shows even before it is the longer.
   *
   * @param key what the writer's key must be; null for any, unless the tip has one
   */
  static List<Sealed> next(StreamFeed feed, Tip tip, @Nullable Bytes key) {
    String stream = feed.name();
    long first = Math.max(1, tip.t());
    List<Sealed> page = Sealed.decode(feed.entries(first), stream, first);
    if (page.isEmpty()) {
      return page;
    }
    Author author = page.get(0).entry().author();
    Author pinned = Objects.requireNonNullElse(tip.author(), author);
    Author expected = key == null ? pinned : new Author(pinned.stream(), key);
    if (!author.equals(expected) || !author.equals(pinned)) {
      throw new IntegrityException(
          Kind.FOREIGN,
          stream,
          "it is " + author + ", and not " + (author.equals(pinned) ? expected : pinned));
    } else if (page.size() == 1 && page.get(0).hash().equals(tip.hash())) {
      return List.of();
    }
    for (int i = 1; i < page.size(); i++) {
      page.get(i).checkFollows(page.get(i - 1).hash(), stream, Kind.TAMPERED);
      if (!page.get(i).entry().author().equals(author)) {
        throw new IntegrityException(
            Kind.TAMPERED, stream, "transaction " + (first + i) + " names another writer");
      }
    }
    page.get(page.size() - 1).checkSignature(stream);
    if (tip.t() == 0) {
      page.get(0).checkFollows(tip.hash(), stream, Kind.TAMPERED);
      return page;
    } else if (!page.get(0).hash().equals(tip.hash())) {
      throw new IntegrityException(
          Kind.FORKED,
          stream,
          "its transaction %s is %s, but the one held here is %s. To take the new history, follow it under a new name"
              .formatted(tip.t(), page.get(0).hash(), tip.hash()));
    }
    return page.subList(1, page.size());
  }

  /** One piece of an entry's content. */
  static byte[] content(StreamFeed feed, Entry entry, Hash hash) {
    try {
      return feed.content().get(hash);
    } catch (ContentException e) {
      throw new IntegrityException(
          Kind.TAMPERED, feed.name(), "in transaction " + entry.t() + ", " + e.getMessage());
    }
  }

  /**
   * Checks a feed from its first entry to its last, and its head; returns how many it has.
   *
   * @param held how many queries can see. A feed leaves out those after the last signature.
   */
  public static long all(StreamFeed feed, @Nullable Bytes key, long held) {
    Optional<HeadAudit> head = feed.head().map(hash -> new HeadAudit(feed, hash));
    Tip tip = Tip.START;
    for (List<Sealed> page = next(feed, tip, key); !page.isEmpty(); page = next(feed, tip, key)) {
      for (Sealed sealed : page) {
        sealed.entry().content().forEach(hash -> content(feed, sealed.entry(), hash));
        tip = tip.after(sealed);
        if (head.isPresent()) {
          head.get().take(sealed, tip);
        }
      }
    }
    if (tip.t() < held) {
      throw new IntegrityException(
          Kind.TAMPERED,
          feed.name(),
          "transaction %s lacks its writer's signature. If this is a replica, let it finish copying, and verify again"
              .formatted(tip.t() + 1));
    }
    head.ifPresent(HeadAudit::finish);
    return tip.t();
  }
}
