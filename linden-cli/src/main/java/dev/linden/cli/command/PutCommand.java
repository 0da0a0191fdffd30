package dev.linden.cli.command;

import dev.linden.Space;
import dev.linden.Tuple;
import dev.linden.cli.input.Records;
import dev.linden.cli.input.Words;
import dev.linden.cli.output.Shown;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JsonParser;

@Command(
    description = "Put a tuple, or a file of them.",
    footer = {
      "  linden put kind=format report=daily --data '{\"source\": \"in/7\"}' --ttl 1h",
      "  linden put '[\"message\", \"hello\"]'",
      "  linden put --file tuples.jsonl",
      "  linden put kind=order --file orders.json --tags region,customer",
      "  seq 1000 | linden put kind=square --file - --records"
    })
final class PutCommand implements Action {

  @Parameters(
      paramLabel = "TAGS",
      description = "name=value or name:=JSON words, or one JSON object or array.")
  private List<String> words = List.of();

  @Option(names = "--data", paramLabel = "JSON", description = "What the tuple carries.")
  private @Nullable String data;

  @Option(
      names = "--file",
      paramLabel = "F",
      description =
          "JSON Lines or a JSON array, all or nothing; - is standard input. Each tuple also gets TAGS.")
  private @Nullable String file;

  @Option(
      names = "--records",
      description = "The file has plain records: each is the data of a tuple.")
  private boolean records;

  @Option(
      names = "--tags",
      paramLabel = "FIELD",
      split = ",",
      description = "As --records, and these fields become tags.")
  private List<String> fields = List.of();

  @Mixin private final TupleOptions options = new TupleOptions();

  @Override
  public Status run(Cli cli) throws IOException {
    Tuple tuple = Words.tags(words).policy(options.policy());
    if (file == null) {
      putOne(cli, tuple);
    } else {
      new FileLoad(cli, file).run(reader(tuple), tuple.policy(), records && fields.isEmpty());
    }
    return Status.DONE;
  }

  private void putOne(Cli cli, Tuple tags) {
    refuseIf(
        records || !fields.isEmpty(), "--records and --tags describe a file: name it with --file");
    refuseIf(words.isEmpty(), "nothing to put: give tags, such as kind=draft, or --file");
    refuseIf(
        tags.tag("tags") != null
            && !words.get(0).contains("=")
            && (tags.tags().size() == 1 || tags.tags().containsKey("data")),
        "this is a whole tuple: give only its tags, with --data, or pipe it to --file -. For a tag named tags, write tags:=JSON");
    String json = data;
    Tuple tuple = json == null ? tags : Words.at("--data", () -> tags.dataJson(json));
    try (Space space = cli.openOrCreate()) {
      UUID id = space.put(tuple);
      cli.print("Put " + id, json(id));
    }
  }

  private Function<JsonParser, Tuple> reader(Tuple common) {
    boolean plain = records || !fields.isEmpty();
    refuseIf(data != null, "--data cannot go with --file, whose records have their own");
    refuseIf(
        common.isPositional() && !(records && fields.isEmpty()),
        "positional tags cannot be added to others: use name=value words, or --records alone");
    List<String> names = fields.stream().map(String::strip).toList();
    for (String name : names) {
      refuseIf(
          common.tags().containsKey(name),
          "the tag " + Shown.quoted(name) + " is both given and named in --tags");
    }
    return plain
        ? Records.plain(common, names)
        : Records.tuples(
            common,
            words.isEmpty()
                ? "To load plain records, name the fields to select by: --tags kind,region"
                : "To load plain records, add --records, or name the fields to select by: --tags kind,region");
  }

  static String json(UUID id) {
    return "{\"id\":\"" + id + "\"}";
  }

  private static void refuseIf(boolean bad, String message) {
    if (bad) {
      throw new IllegalArgumentException(message);
    }
  }
}
