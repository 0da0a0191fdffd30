package dev.linden.internal.server.mcp;

import dev.linden.AccessException;
import dev.linden.CallFailedException;
import dev.linden.ClaimLostException;
import dev.linden.StoreException;
import dev.linden.facts.ContentException;
import dev.linden.facts.FencedException;
import dev.linden.facts.IntegrityException;
import dev.linden.facts.QueryLimitException;
import dev.linden.facts.TransactionException;
import dev.linden.internal.server.http.Refusal;
import dev.linden.internal.value.Text;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tools: their descriptions, from {@code tools.json}, and what each does. Thread-safe. */
final class Toolbox {

  private static final Logger LOG = LoggerFactory.getLogger(Toolbox.class);
  private static final int LONGEST_ERROR = 5000;

  /** What the model is told. */
  record Result(String text, boolean isError) {}

  private final List<Map<String, Object>> descriptions;

  Toolbox(McpJsonMapper mapper) {
    try {
      descriptions = mapper.readValue(resource("tools.json"), new TypeRef<>() {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Toolbox.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Map<String, Object>> descriptions() {
    return descriptions;
  }

  /** Blocks for what the store can answer at once, and never for a wait. */
  CompletableFuture<Result> call(String tool, Map<String, Object> schema, Errand errand) {
    Set<String> known = new LinkedHashSet<>();
    if (schema.get("properties") instanceof Map<?, ?> properties) {
      properties.keySet().forEach(name -> known.add(name.toString()));
    }
    return CompletableFuture.completedFuture(errand.text())
        .thenCompose(text -> run(tool, new Arguments(text, known), errand))
        .handle(
            (text, failure) ->
                failure == null
                    ? new Result(text, false)
                    : new Result(Text.cut(advice(tool, failure), LONGEST_ERROR), true));
  }

  private static CompletableFuture<String> run(String tool, Arguments arguments, Errand errand) {
    return switch (tool) {
      case "take" -> WorkTools.take(arguments, errand);
      case "read" -> LookTools.read(arguments, errand);
      case "eval" -> ProgramTool.eval(arguments, errand);
      case "query" -> FactTools.query(arguments, errand);
      default ->
          CompletableFuture.completedFuture(
              switch (tool) {
                case "overview" -> Overview.of(errand.caller());
                case "inspect" -> LookTools.inspect(arguments, errand);
                case "put" -> WorkTools.put(arguments, errand);
                case "done" -> WorkTools.done(arguments, errand);
                case "fail" -> WorkTools.fail(arguments, errand);
                case "release" -> WorkTools.release(arguments, errand);
                case "extend" -> WorkTools.extend(arguments, errand);
                case "transact" -> FactTools.transact(arguments, errand);
                default -> throw new AssertionError("tools.json describes " + tool);
              });
    };
  }

  /** What went wrong, and what to do next. */
  private static String advice(String tool, Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return advice(tool, failure.getCause());
    }
    String cause = failure.getMessage() + ". ";
    String kept = tool.equals("done") ? " Your claim is not settled." : "";
    if (failure instanceof TransactionException refusal && refusal.isConflict()) {
      return cause + "Nothing was changed. Query the facts as they are now, and decide again.";
    } else if (failure instanceof QueryLimitException) {
      return cause + "Check that the clauses share variables, so that they join.";
    } else if (failure instanceof CallFailedException) {
      return cause + "What it did before that stays done.";
    } else if (failure instanceof Refusal) {
      return cause.strip();
    } else if (failure instanceof CancellationException) {
      return "The call was cancelled.";
    } else if (failure instanceof FencedException
        || failure instanceof IntegrityException
        || failure instanceof ContentException) {
      return cause + "Nothing was changed. Use another stream, or tell the user.";
    } else if (failure instanceof IllegalArgumentException) {
      return cause + "Nothing was changed." + kept + " Correct the arguments and call again.";
    } else if (failure instanceof ClaimLostException) {
      return cause
          + "Nothing was changed, and this receipt is of no more use. Stop working on the tuple: another may have it now. Call inspect to see what became of it, or take for more work.";
    } else if (failure instanceof AccessException refusal) {
      return cause
          + (refusal.isAuthenticated()
              ? "Nothing was changed." + kept + " Stay within your grants, which overview shows."
              : "No call can work until then. Stop, and tell the user.");
    } else if (failure instanceof StoreException) {
      return cause
          + (tool.equals("put")
              ? "The tuples may have been stored: read before you put again. "
              : tool.equals("transact")
                  ? "It may have been stored: query before you repeat it, unless it had an id. "
                  : "")
          + "Try again in a few seconds, and tell the user if it goes on failing.";
    }
    LOG.error("the tool {} failed", tool, failure);
    return "Linden failed, and its log says why. Tell the user.";
  }
}
