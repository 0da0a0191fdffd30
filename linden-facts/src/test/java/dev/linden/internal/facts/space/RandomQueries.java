package dev.linden.internal.facts.space;

import java.util.List;
import java.util.Random;

/**
 * Queries over drafts, verdicts and notes, with the rules and the collection of kinds as inputs.
 */
final class RandomQueries {

  /** Each asks something of the tuple T. X is a variable of its own. */
  private static final List<String> CONDITIONS =
      List.of(
          "[T :tag/kind \"draft\"]",
          "[T :tag/kind ?kind]",
          "[T :tuple/state \"done\"]",
          "[T :tuple/putBy \"agent1\"]",
          "[T :field/1 3]",
          "[T :tag/pages X] [(< 3 X 9)]",
          "[T :tag/pages X] [(>= 4 X)]",
          "[T :tag/pages X] [(!= X 4)]",
          "(verdict T)",
          "(not (verdict T))",
          "(not [T :tag/pages 2])",
          "(not-join [T] [X :tuple/cause T] [X :tag/kind \"note\"])",
          "(or [T :tag/kind \"note\"] [T :tuple/state \"done\"])",
          "[(missing? $ T :tag/pages)]",
          "[(get-else $ T :tag/pages 0) X] [(< X 5)]",
          "[X :step/tuple T] [X :step/event \"taken\"] [X :step/until]",
          "(not-join [T] [X :step/tuple T] [X :step/by \"rita\"])",
          "[T X \"rejection\"]");

  private static final List<String> LINKS =
      List.of(
          "[?a :tuple/cause ?b]",
          "[?b :tuple/cause ?a]",
          "[?a :tuple/cause ?c] [?c :tuple/cause ?b]",
          "(descends ?a ?b)",
          "[?a :tag/pages ?pages] [?b :tag/pages ?pages]",
          "[?a :tuple/cause ?c] [?b :tuple/cause ?c]");

  private static final List<String> RESULTS =
      List.of(
          "(pull ?b [:tuple/id :tag/kind])",
          "(pull ?b [:tuple/id {:tuple/cause [:tag/kind]}])",
          "(pull ?b [:tuple/id {:tuple/_cause [:tuple/state]}])",
          "(pull ?b [:tuple/id {:tuple/cause ...}])",
          "(pull ?b [:tuple/id {:step/_tuple [:step/event :step/until]}])",
          "(count ?b)");

  private RandomQueries() {}

  static String next(Random random) {
    StringBuilder where = new StringBuilder(any(LINKS, random));
    for (int i = random.nextInt(4); i > 0; i--) {
      String tuple = random.nextBoolean() ? "?a" : "?b";
      where.append(' ').append(any(CONDITIONS, random).replace("T", tuple).replace("X", "?x" + i));
    }
    return "[:find ?id %s :in $ %% [?kind ...] :where [?a :tuple/id ?id] %s]"
        .formatted(any(RESULTS, random), where);
  }

  private static String any(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
