package dev.linden.internal.server.board.page;

import dev.linden.AccessException;
import dev.linden.internal.server.board.figure.Glance;
import dev.linden.internal.server.board.figure.Matches;
import dev.linden.internal.server.board.view.Row;
import dev.linden.internal.server.board.view.Shown;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a search.
 *
 * @param problem why there is none, or empty
 * @param earlier a link, or empty; so is {@code later}
 * @param capped whether more match than can be paged through
 */
record Results(
    @Nullable Glance<Matches<Row>> glance,
    String problem,
    String range,
    String earlier,
    String later,
    boolean capped) {

  private static final int ROWS = 50;
  private static final int PAGES = 20;

  static Results of(Visit visit, Query query, String path) {
    int page =
        visit.field("page").matches("[1-9]\\d{0,3}")
            ? Math.min(PAGES, Integer.parseInt(visit.field("page")))
            : 1;
    long skipped = (page - 1L) * ROWS;
    try {
      query.filter();
      Glance<Matches<Row>> glance =
          visit.glance(
              List.of(query, page),
              previous -> Matches.of(query.list(visit.space()).skip(skipped), ROWS, Row::of));
      Matches<Row> found = glance.value();
      boolean more = found != null && found.more();
      return new Results(
          glance,
          "",
          found == null || (page == 1 && !more)
              ? Shown.count(found == null ? 0 : found.rows().size(), "tuple")
              : (skipped + 1) + " to " + Shown.number(skipped + found.rows().size()),
          page > 1 ? query.link(path, Integer.toString(page - 1)) : "",
          more && page < PAGES ? query.link(path, Integer.toString(page + 1)) : "",
          more && page == PAGES);
    } catch (IllegalArgumentException | AccessException e) {
      return new Results(null, String.valueOf(e.getMessage()), "", "", "", false);
    }
  }

  /** The page, which is refused if the search was. */
  Reply show(String template, String title, Object model) {
    Reply.Show show = Reply.Show.live(template, template, title, model);
    return problem.isEmpty() ? show : show.refused(400);
  }
}
