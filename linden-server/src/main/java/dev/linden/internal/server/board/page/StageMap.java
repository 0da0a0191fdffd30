package dev.linden.internal.server.board.page;

import dev.linden.Stats;
import dev.linden.internal.server.board.figure.Census;
import dev.linden.internal.server.board.figure.Glance;
import dev.linden.internal.server.board.figure.Stages;
import dev.linden.internal.server.board.view.Diagram;
import dev.linden.internal.server.board.view.Shown;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stages that have emerged.
 *
 * @param loose the kinds that are on no link
 * @param hidden how many of the rarest links are left out
 */
record StageMap(
    Glance<Stages> survey,
    @Nullable Diagram diagram,
    List<Stage> stages,
    List<Lead> leads,
    List<Stage> loose,
    long hidden) {

  private static final int LINKS = 40;

  record Stage(
      String kind,
      String label,
      String link,
      String standing,
      long dead,
      boolean busy,
      int x,
      int y) {}

  record Lead(String from, String to, long count) {}

  static Reply show(Visit visit) {
    Census census = visit.inPassing().census().value();
    Instant now = census == null ? Instant.now() : census.stats().at();
    Glance<Stages> survey =
        visit.glance(Stages.class, previous -> Stages.survey(visit.space(), now));
    Stages found =
        Objects.requireNonNullElse(
            survey.value(), new Stages(Map.of(), Set.of(), Map.of(), 0, false));
    Map<Stages.Link, Long> links = new LinkedHashMap<>(found.links());
    links
        .keySet()
        .retainAll(
            found.links().entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(LINKS)
                .map(Map.Entry::getKey)
                .toList());
    Diagram diagram = Diagram.of(links, found.origins());
    List<String> drawn = diagram.boxes().stream().map(Diagram.Box::kind).toList();
    return Reply.Show.live(
        "stages",
        "stages",
        "Stages",
        new StageMap(
            survey,
            links.isEmpty() ? null : diagram,
            diagram.boxes().stream().map(box -> stage(visit, census, box)).toList(),
            links.entrySet().stream()
                .sorted(Comparator.comparingInt(link -> drawn.indexOf(link.getKey().from())))
                .map(
                    link ->
                        new Lead(
                            Shown.kind(link.getKey().from()),
                            Shown.kind(link.getKey().to()),
                            link.getValue()))
                .toList(),
            found.kinds().keySet().stream()
                .filter(kind -> !drawn.contains(kind))
                .limit(LINKS)
                .map(kind -> stage(visit, census, new Diagram.Box(kind, 0, 0)))
                .toList(),
            found.links().size() - links.size()));
  }

  private static Stage stage(Visit visit, @Nullable Census census, Diagram.Box box) {
    Stats.Backlog backlog = census == null ? null : census.stats().kinds().get(box.kind());
    long open = backlog == null ? 0 : Overview.open(backlog);
    return new Stage(
        Shown.kind(box.kind()),
        Shown.start(Shown.kind(box.kind()), 18),
        Shown.link(visit.base() + "/search", "kind", box.kind()),
        census == null ? "counting…" : open == 0 ? "none open" : Shown.number(open) + " open",
        backlog == null ? 0 : backlog.dead(),
        backlog != null && backlog.claimed() > 0,
        box.x(),
        box.y());
  }
}
