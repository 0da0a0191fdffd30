package dev.linden.internal.facts.stream;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.linden.Bytes;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import dev.linden.facts.SigningKey;
import dev.linden.facts.StreamFeed;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A stream on its way out. The JDK takes longer over a signature than a database over a commit, so
 * entries under the home's key are signed here, a page at a time. Whoever could change them
 * meanwhile could also read that key.
 */
final class SignedFeed implements StreamFeed {

  /** A follower with nothing new asks for the same entry again and again. */
  private static final Cache<Hash, Bytes> SIGNED =
      Caffeine.newBuilder()
          .maximumWeight(4 << 20)
          .<Hash, Bytes>weigher((hash, entry) -> entry.toArray().length)
          .build();

  private final StoredFeed stored;
  private final HomeKey key;
  private final ContentStore content;

  SignedFeed(StoredFeed stored, HomeKey key) {
    this.stored = stored;
    this.key = key;
    this.content = stored.content();
  }

  @Override
  public String name() {
    return stored.name();
  }

  @Override
  public List<Bytes> entries(long t) {
    List<Bytes> page = new ArrayList<>(stored.entries(t));
    if (page.isEmpty()) {
      return page;
    }
    int last = page.size() - 1;
    Sealed sealed = Sealed.decode(page.get(last), name(), t + last);
    if (sealed.signature() != null) {
      return page;
    }
    Optional<SigningKey> own =
        key.find().filter(found -> found.publicKey().equals(sealed.entry().author().key()));
    if (own.isEmpty()) {
      return toSignature(page, t);
    }
    page.set(last, SIGNED.get(sealed.hash(), hash -> sealed.signedBy(own.get()).encode()));
    return page;
  }

  /** A replica can sign nothing, so it ends a page where one that it was sent ended. */
  private List<Bytes> toSignature(List<Bytes> page, long t) {
    int end = signedEnd(page, t);
    while (end < 2) {
      List<Bytes> more = stored.entries(t + page.size());
      if (more.isEmpty()) {
        break;
      }
      page.addAll(more);
      end = signedEnd(page, t);
    }
    return page.subList(0, end);
  }

  private int signedEnd(List<Bytes> page, long t) {
    int end = page.size();
    while (end > 0 && Sealed.decode(page.get(end - 1), name(), t + end - 1).signature() == null) {
      end--;
    }
    return end;
  }

  @Override
  public Optional<Hash> head() {
    return stored.head();
  }

  @Override
  public ContentStore content() {
    return content;
  }
}
