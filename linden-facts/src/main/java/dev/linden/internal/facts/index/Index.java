package dev.linden.internal.facts.index;

import java.util.ArrayList;
import java.util.List;

/**
 * All the datoms of a stream in one order. What is retracted moves from {@code live} to {@code
 * past}, so that history is never in the way of the present.
 */
record Index(Tree live, Tree past, Novelty novelty) {

  Index(Tree live, Tree past) {
    this(live, past, Novelty.none(live.emptied()));
  }

  Index with(Rows datoms) {
    return new Index(live, past, novelty.with(datoms));
  }

  Index publish(Publication publication) {
    Novelty.Sorted news = novelty.sorted();
    Rows retracted = new Rows(0, 0);
    Tree nowLive = live.with(news.live().rows(), publication, retracted);
    Rows newlyPast = news.past().with(retracted, Shelf.MEMORY, null).rows();
    return new Index(nowLive, past.with(newlyPast, publication, null));
  }

  /**
   * The trees that a view must read.
   *
   * @param attribute the only one of interest, or {@link Dictionary#UNKNOWN} for all
   */
  List<Tree> trees(View view, int attribute) {
    List<Tree> trees = new ArrayList<>(4);
    add(live, past, view, trees);
    // What is not published is newer than all that is.
    if (view.asOf() >= Math.max(live.summary().last(), past.summary().last())) {
      Novelty.Sorted news = novelty.sorted();
      if (attribute == Dictionary.UNKNOWN || news.attributes().get(attribute)) {
        add(news.live(), news.past(), view, trees);
      }
    }
    return trees;
  }

  private static void add(Tree live, Tree past, View view, List<Tree> trees) {
    if (live.root() != null) {
      trees.add(live);
    }
    if (past.root() != null && (view.history() || past.summary().last() > view.asOf())) {
      trees.add(past);
    }
  }
}
