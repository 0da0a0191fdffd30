package dev.linden.cli.command;

import static dev.linden.cli.command.Usage.refuseIf;

import dev.linden.cli.output.FactForms;
import dev.linden.internal.desk.StreamPattern;
import dev.linden.internal.desk.StreamReport;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List the streams of facts, and say how each that is followed stands.",
    footer = {"  linden streams", "  linden streams --verify 'partner.*'"})
final class StreamsCommand implements Action {
  @Parameters(paramLabel = "NAME", description = "Only these; 'agent-*' is all that begin so.")
  private List<String> names = List.of();

  @Option(
      names = "--verify",
      description = "First check each stream's every hash and signature, and its indexes.")
  private boolean verify;

  @Mixin private final FactPlace place = new FactPlace();

  @Override
  public Status run(Cli cli) {
    List<StreamPattern> patterns = names.stream().map(StreamPattern::parse).toList();
    try (FactPlace.Opened opened = place.open(cli)) {
      List<StreamReport> all = opened.desk().streams();
      for (StreamPattern pattern : patterns) {
        refuseIf(
            all.stream().map(StreamReport::name).noneMatch(pattern::matches),
            "there is no stream " + pattern);
      }
      List<StreamReport> streams =
          all.stream()
              .filter(
                  stream ->
                      patterns.isEmpty()
                          || patterns.stream().anyMatch(pattern -> pattern.matches(stream.name())))
              .toList();
      if (verify) {
        streams.forEach(stream -> opened.facts().stream(stream.name()).verify());
      }
      cli.list(FactForms.streams(), streams, "there are no streams: see linden transact --help");
    }
    return Status.DONE;
  }
}
