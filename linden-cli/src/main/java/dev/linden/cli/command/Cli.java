package dev.linden.cli.command;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.cli.output.Form;
import dev.linden.cli.output.Listing;
import dev.linden.cli.output.Shown;
import dev.linden.cli.output.Terminal;
import dev.linden.internal.json.Words;
import dev.linden.internal.store.Place;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code linden} command: parses one command line, runs it, and says how it ended. */
@Command(
    name = "linden",
    synopsisSubcommandLabel = "COMMAND",
    description = "A durable tuplespace for work done by programs, agents and people.",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "Examples:",
      "  linden demo",
      "  linden put kind=greet --data '\"world\"'",
      "  linden work kind=greet --drain --data --emit kind=greeting -- tr a-z A-Z",
      "  linden ls kind=greeting",
      "",
      "Exit status: 0 done, 1 nothing matched in time, 2 bad usage or input, 3 claim",
      "lost, 4 store missing, unreachable or refusing, 5 some work died, or a query",
      "was stopped at a limit."
    })
public final class Cli {

  /** In help, these options come after a command's own. */
  private static final int LAST = 100;

  @Option(
      names = "--space",
      order = LAST,
      paramLabel = "WHERE",
      scope = ScopeType.INHERIT,
      description =
          "A SQLite file, mem:, postgres://…, jdbc:… or a server's URL, with its token in LINDEN_TOKEN. Default: LINDEN_SPACE, else ./linden.db.")
  private @Nullable String where;

  @Option(
      names = "--name",
      order = LAST,
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "Which of the spaces there. Default: default.")
  private String name = "default";

  @Option(
      names = "--as",
      order = LAST,
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "Who acts, for the audit. Default: your user name.")
  private String as = System.getProperty("user.name", "unknown");

  @Option(
      names = "--json",
      order = LAST,
      scope = ScopeType.INHERIT,
      description = "Print JSON Lines on a terminal too.")
  private boolean json;

  @Option(
      names = {"-h", "--help"},
      order = LAST,
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", order = LAST, description = "Show the version.")
  private boolean version;

  private final Terminal terminal;
  private final Map<String, String> environment;

  public Cli(Terminal terminal, Map<String, String> environment) {
    this.terminal = terminal;
    this.environment = environment;
  }

  /** Returns the exit status. Call it once. */
  public int run(String... arguments) {
    try {
      Status status = dispatch(Grammar.of(this, List.of(arguments)).parseArgs(arguments));
      terminal.flush();
      return status.code();
    } catch (Exception | OutOfMemoryError e) {
      if (environment.containsKey("LINDEN_DEBUG")) {
        StringWriter trace = new StringWriter();
        e.printStackTrace(new PrintWriter(trace));
        trace.toString().lines().map(String::strip).forEach(terminal::say);
      }
      return Faults.report(e, terminal).code();
    }
  }

  private Status dispatch(ParseResult parsed) throws IOException, InterruptedException {
    CommandSpec chosen = (parsed.hasSubcommand() ? parsed.subcommand() : parsed).commandSpec();
    if (version) {
      terminal.print("linden " + Cli.class.getPackage().getImplementationVersion());
    } else if (!help && chosen.userObject() instanceof Action action) {
      return action.run(this);
    } else {
      printUsage(chosen.commandLine());
    }
    return Status.DONE;
  }

  void printUsage(CommandLine command) {
    terminal.print(command.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
  }

  /** Opens the space, which must exist. */
  Space open() {
    return linden().existing().open();
  }

  Space openOrCreate() {
    return linden().open();
  }

  Linden linden() {
    Linden linden = Linden.at(place().map(Place::where).orElse("linden.db")).name(name).as(as);
    return token().map(linden::token).orElse(linden);
  }

  Optional<String> token() {
    return setting("LINDEN_TOKEN");
  }

  Optional<String> setting(String variable) {
    return Optional.ofNullable(environment.get(variable))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  /** Empty if neither the option nor the environment names one. */
  Optional<Place> place() {
    String usual = environment.getOrDefault("LINDEN_SPACE", "");
    if (where != null) {
      return Optional.of(
          Words.at("--space", () -> Place.of(Objects.requireNonNull(where)).known()));
    }
    return usual.isEmpty()
        ? Optional.empty()
        : Optional.of(Words.at("LINDEN_SPACE", () -> Place.of(usual).known()));
  }

  String name() {
    return name;
  }

  String as() {
    return as;
  }

  Terminal terminal() {
    return terminal;
  }

  boolean printsTables() {
    return terminal.isScreen() && !json;
  }

  <T> Listing<T> listing(Form<T> form) {
    return new Listing<>(terminal, form, printsTables());
  }

  /** Prints results, or tells a person that there are none. */
  <T> void list(Form<T> form, List<T> results, String ifNone) {
    if (listing(form).print(results.stream()) == 0) {
      terminal.hint(ifNone);
    }
  }

  /** Prints one result, for a person or for a program. */
  void print(String sentence, String json) {
    if (printsTables()) {
      terminal.print(Shown.visible(sentence));
    } else {
      terminal.printJson(json);
    }
  }
}
