package dev.linden.internal.server.board.page;

import dev.linden.AccessException;
import dev.linden.facts.QueryLimitException;
import dev.linden.internal.desk.Desk;
import dev.linden.internal.desk.Moment;
import dev.linden.internal.desk.Pick;
import dev.linden.internal.desk.Question;
import dev.linden.internal.facts.edn.EdnReader;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.json.Words;
import dev.linden.internal.server.board.view.Hidden;
import dev.linden.internal.server.http.Problems;
import dev.linden.internal.wire.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Datalog over streams and the space. A query is all in the URL, so it can be kept and shared. */
record FactsPage(
    Asked asked, @Nullable Grid grid, String plan, String problem, Catalogue catalogue) {
  private static final int MOST_ROWS = 500;
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** The form, as it was typed. */
  record Asked(
      String query, String streams, String args, String asOf, boolean history, boolean live) {

    static Asked of(Visit visit) {
      return new Asked(
          visit.field("q"),
          visit.field("streams"),
          visit.field("args"),
          visit.field("asOf").strip(),
          !visit.field("history").isEmpty(),
          !visit.field("live").isEmpty());
    }

    List<Pick> picks() {
      return Stream.of(streams.split("[\\s,]+"))
          .filter(word -> !word.isEmpty())
          .map(word -> Words.at("Streams", () -> Pick.parse(word)))
          .toList();
    }

    Question question() {
      List<@Nullable Object> inputs = new ArrayList<>();
      Words.at("Inputs", () -> EdnReader.forms(args)).forEach(form -> inputs.add(input(form)));
      return new Question(
          query,
          picks(),
          inputs,
          asOf.isEmpty() ? null : Words.at("As of", () -> Moment.parse(asOf)),
          null,
          history,
          MOST_ROWS,
          TIMEOUT);
    }

    private static @Nullable Object input(Form form) {
      if (!form.name().isEmpty()) {
        throw new IllegalArgumentException("Inputs: a string has quotes, as in \"" + form + "\"");
      }
      return form.value();
    }
  }

  static Reply show(Visit visit) {
    Asked asked = Asked.of(visit);
    boolean explain = !visit.field("explain").isEmpty();
    return new Reply.Later(
        () ->
            visit
                .lobby()
                .queries()
                .run(
                    visit.pass(),
                    TIMEOUT,
                    (long) asked.query().length() + asked.args().length(),
                    check -> answer(visit, asked, explain, check)));
  }

  private static Reply answer(Visit visit, Asked asked, boolean explain, Runnable check) {
    Desk desk = visit.lobby().desk(visit.pass(), visit.name());
    Catalogue catalogue = Catalogue.of(visit, asked);
    try {
      boolean isAsked = !asked.query().isBlank();
      Grid grid = isAsked && !explain ? Grid.of(desk, asked.question(), check) : null;
      String plan = isAsked && explain ? Hidden.escape(desk.explain(asked.question(), check)) : "";
      return new FactsPage(asked, grid, plan, "", catalogue).shown(200);
    } catch (IllegalArgumentException | QueryLimitException | AccessException e) {
      Problem problem = Problems.of(e);
      if (problem.status() == 401) {
        throw e;
      }
      return new FactsPage(asked, null, "", Hidden.escape(problem.detail()), catalogue)
          .shown(problem.status());
    }
  }

  private Reply shown(int status) {
    return new Reply.Show("facts", "facts", "Facts", this, asked.live() && status == 200, status);
  }

  boolean needsHelp() {
    return plan.isEmpty() && (grid == null || grid.rows().isEmpty());
  }
}
