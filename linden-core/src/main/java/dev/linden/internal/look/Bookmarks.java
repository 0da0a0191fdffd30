package dev.linden.internal.look;

import dev.linden.Step;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Cursor;
import dev.linden.internal.store.FeedPage;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Outage;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names the places that one reader of the feed passes. A bookmark is a cursor, a count of the
 * changes past it, and a digest of those. If a later reading of that page starts with other
 * changes, as after concurrent commits, none is skipped.
 */
final class Bookmarks {
  private static final Pattern FORM =
      Pattern.compile("([\\w-]*)\\.(\\d{1,9})\\.(\\p{XDigit}{1,16})");

  private Cursor cursor;
  private Cursor next;
  private List<Change> changes = List.of();
  private int passed;
  private long digest;

  Bookmarks(Cursor cursor) {
    this.cursor = cursor;
    this.next = cursor;
  }

  /** Null if the text is no bookmark of this store's, or the steps after it are forgotten. */
  static @Nullable Bookmarks resume(String text, Store store) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    try {
      byte[] cursor = Base64.getUrlDecoder().decode(parts.group(1));
      Bookmarks bookmarks = new Bookmarks(new Cursor(new String(cursor, StandardCharsets.UTF_8)));
      bookmarks.passed = Integer.parseInt(parts.group(2));
      bookmarks.digest = HexFormat.fromHexDigitsToLong(parts.group(3));
      return store.follow(bookmarks.cursor, true).gap() ? null : bookmarks;
    } catch (RuntimeException e) {
      if (Outage.isPassing(e)) {
        throw e;
      }
      return null;
    }
  }

  Cursor cursor() {
    return cursor;
  }

  /** Moves on to the next page, and returns its changes, less those told before a resumption. */
  List<Change> turnTo(FeedPage page) {
    int told = changes.isEmpty() ? passed : 0;
    long toldDigest = digest;
    cursor = next;
    next = page.next();
    changes = page.changes();
    rewind();
    while (passed < Math.min(told, changes.size())) {
      pass();
    }
    if (digest != toldDigest) {
      rewind();
    }
    return changes.subList(passed, changes.size());
  }

  /** The place after a step of this page that lies ahead. */
  String after(Step step) {
    while (passed < changes.size()) {
      Change change = pass();
      if (change.number() == step.number() && change.tuple().equals(step.id())) {
        break;
      }
    }
    return passed == changes.size() ? atEndOfPage() : here();
  }

  String here() {
    return text(cursor, passed, digest);
  }

  String atEndOfPage() {
    return text(next, 0, 0);
  }

  private Change pass() {
    Change change = changes.get(passed++);
    digest = 1_000_003 * (digest + change.tuple().hashCode()) + change.number();
    return change;
  }

  private void rewind() {
    passed = 0;
    digest = 0;
  }

  private static String text(Cursor cursor, int passed, long digest) {
    byte[] bytes = cursor.text().getBytes(StandardCharsets.UTF_8);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes)
        + '.'
        + passed
        + '.'
        + Long.toHexString(digest);
  }
}
