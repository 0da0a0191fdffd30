package dev.linden.internal.look;

import dev.linden.Step;
import dev.linden.internal.store.Change;
import dev.linden.internal.store.Cursor;
import dev.linden.internal.store.FeedPage;
import dev.linden.internal.store.Store;
import dev.linden.internal.thread.Outage;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names the places that one reader of the feed passes. Between pages a bookmark is a cursor. Within
 * one it also has a count of the steps passed, the cursor at the page's end, and the page's digest.
 */
final class Bookmarks {

  private static final Pattern FORM =
      Pattern.compile("([\\w-]*)\\.(\\d{1,9})(?:\\.([\\w-]*)\\.(\\p{XDigit}{16}))?");

  private Cursor start;
  private Cursor end;
  private List<Change> steps = List.of();
  private int passed;
  private @Nullable String digest;

  Bookmarks(Cursor cursor) {
    this.start = cursor;
    this.end = cursor;
  }

  /** Null if the text is no bookmark of this store's, or the steps after it are forgotten. */
  static @Nullable Bookmarks resume(String text, Store store) {
    Matcher parts = FORM.matcher(text);
    try {
      return parts.matches() ? resume(parts, store) : null;
    } catch (RuntimeException e) {
      if (Outage.isPassing(e)) {
        throw e;
      }
      return null;
    }
  }

  private static @Nullable Bookmarks resume(Matcher parts, Store store) {
    Cursor start = cursor(parts.group(1));
    FeedPage again = store.follow(start, true);
    if (again.gap() || parts.group(3) == null) {
      return again.gap() ? null : new Bookmarks(start);
    }
    // Read again, the page may hold slow commits anywhere in it. They are what lies past its end.
    Bookmarks same = new Bookmarks(start);
    same.end = cursor(parts.group(3));
    Set<Change> later = new HashSet<>(store.follow(same.end, true).changes());
    same.steps = stepsOf(again).filter(step -> !later.contains(step)).toList();
    same.passed = Math.min(same.steps.size(), Integer.parseInt(parts.group(2)));
    return same.digest().equals(parts.group(4)) ? same : new Bookmarks(start);
  }

  /** Where the next page starts. */
  Cursor end() {
    return end;
  }

  void turnTo(FeedPage page) {
    start = end;
    end = page.next();
    steps = stepsOf(page).toList();
    passed = 0;
    digest = null;
  }

  private static Stream<Change> stepsOf(FeedPage page) {
    return page.changes().stream().filter(change -> !change.isNotice() && !change.carried());
  }

  /** The steps of this page that have not been passed. */
  List<Change> ahead() {
    return steps.subList(passed, steps.size());
  }

  /** The place after a step of this page that lies ahead. */
  String after(Step step) {
    while (passed < steps.size()) {
      Change change = steps.get(passed++);
      if (change.number() == step.number() && change.tuple().equals(step.id())) {
        break;
      }
    }
    return here();
  }

  String here() {
    return passed == steps.size()
        ? atEndOfPage()
        : text(start) + '.' + passed + '.' + text(end) + '.' + digest();
  }

  String atEndOfPage() {
    return text(end) + ".0";
  }

  private String digest() {
    if (digest == null) {
      long hash = 0;
      for (Change step : steps) {
        hash = 1_000_003 * (hash + step.tuple().hashCode()) + step.number();
      }
      digest = HexFormat.of().toHexDigits(hash);
    }
    return digest;
  }

  private static Cursor cursor(String text) {
    return new Cursor(new String(Base64.getUrlDecoder().decode(text), StandardCharsets.UTF_8));
  }

  private static String text(Cursor cursor) {
    byte[] bytes = cursor.text().getBytes(StandardCharsets.UTF_8);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
