package dev.linden.internal.server.board.page;

import dev.linden.AccessException;
import dev.linden.State;
import dev.linden.StoreException;
import dev.linden.internal.desk.Following;
import dev.linden.internal.server.board.figure.Census;
import dev.linden.internal.server.board.figure.Matches;
import dev.linden.internal.server.board.view.Choice;
import dev.linden.internal.server.board.view.Hidden;
import dev.linden.internal.server.board.view.Row;
import dev.linden.internal.server.board.view.Shown;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What surrounds each page of a space: who is signed in, and the way to the others. */
public record Frame(
    String base, String space, List<Choice> spaces, String person, List<Item> items) {

  /** One item of the navigation. */
  public record Item(
      String section, String label, String link, char key, String badge, boolean current) {}

  /** The {@code spaces} are all that the person may enter. */
  public static Frame of(Visit visit, String section, List<String> spaces) {
    List<Item> items = new ArrayList<>();
    for (String label :
        List.of("Overview", "Inbox", "Stages", "Search", "Facts", "Dead letters", "Workers")) {
      String name = label.toLowerCase(Locale.ROOT).split(" ", -1)[0];
      items.add(
          new Item(
              name,
              label,
              visit.base() + (name.equals("overview") ? "" : "/" + name),
              name.equals("search") ? '/' : name.charAt(0),
              badge(visit.inPassing(), name),
              name.equals(section)));
    }
    return new Frame(
        visit.base(),
        visit.name(),
        spaces.size() < 2
            ? List.of()
            : spaces.stream()
                .map(name -> new Choice(name, name, name.equals(visit.name())))
                .toList(),
        Hidden.escape(visit.pass().name()),
        items);
  }

  public boolean several() {
    return !spaces.isEmpty();
  }

  /** A page must not fail for want of a badge: it may be the one that reports the failure. */
  private static String badge(Visit visit, String section) {
    try {
      if (section.equals("inbox")) {
        Matches<Row> waiting = Inbox.waiting(visit);
        return !waiting.any()
            ? ""
            : waiting.rows().size() + (waiting.more() || waiting.cut() ? "+" : "");
      }
      if (section.equals("facts")) {
        long refused =
            visit.facts().followed().values().stream()
                .filter(following -> following.state() == Following.State.REFUSED)
                .count();
        return refused == 0 ? "" : Shown.number(refused);
      }
      Census census = section.equals("dead") ? visit.census().value() : null;
      return census == null || census.count(State.DEAD) == 0
          ? ""
          : Shown.number(census.count(State.DEAD));
    } catch (AccessException | StoreException e) {
      return "";
    }
  }
}
