package dev.linden.examples;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.linden.Entry;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.programs.Evaluator;
import dev.linden.programs.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** An approval that survives the death of every process: each evaluator here is killed outright. */
public final class Approving {

  private static final String APPROVAL =
      """
      (let [order (take {:kind "order"})]
        (put {:kind "approve" :order (:id order)} {:data (:data order)})
        (take {:kind "approved" :order (:id order)})
        (put {:kind "ship" :count (get-in order [:tags :count])}))
      """;

  private Approving() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    String file = args.length > 0 ? args[0] : Files.createTempFile("approving", ".db").toString();
    UUID program;
    UUID order;
    try (Space space = Linden.open(file)) {
      program = space.eval(APPROVAL);
      order = space.put(Tuple.of("kind", "order", "count", 3).data("three lindens"));
    }
    System.out.println("please approve: " + evaluateUntil("approve", file).data());

    // Nothing is running now, and days could pass.
    try (Space space = Linden.open(file)) {
      Programs.on(space)
          .list(program)
          .forEach(
              at ->
                  System.out.println(
                      at.state() + " at line " + at.line() + " with " + at.locals().keySet()));
      space.put(Tuple.of("kind", "approved", "order", order));
    }
    System.out.println(evaluateUntil("ship", file).tags());
  }

  /** Runs an evaluator in a process of its own, and kills it once there is a tuple of this kind. */
  private static Entry evaluateUntil(String kind, String file)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                Evaluating.class.getName(),
                file)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (Space space = Linden.open(file)) {
      return space.read(Template.of("kind", kind), ofMinutes(1)).orElseThrow();
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  /** What {@code linden evaluator} does, until its input ends. */
  public static final class Evaluating {

    private Evaluating() {}

    public static void main(String[] args) throws IOException {
      try (Space space = Linden.open(args[0]);
          Evaluator evaluator = Evaluator.on(space).lease(ofSeconds(2)).start()) {
        System.in.readAllBytes();
      }
    }
  }
}
