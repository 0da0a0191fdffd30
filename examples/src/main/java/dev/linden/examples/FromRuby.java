package dev.linden.examples;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.rinda.RindaServer;
import java.io.IOException;
import java.util.Locale;

/** A plain Rinda program feeds a Java worker, and takes its results. Needs {@code ruby}. */
public final class FromRuby {

  private static final String PRODUCER =
      """
      require "rinda/rinda"
      space = DRbObject.new_with_uri(ARGV[0])
      words = %w[tuple space]
      words.each { |word| space.write("kind" => "shout", "word" => word) }
      words.each { |word| puts space.take([word, String]).last }
      """;

  private FromRuby() {}

  public static void main(String[] args) throws IOException {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:");
        RindaServer server = RindaServer.of(space).start()) {

      space
          .worker("shouter")
          .on(
              Template.of("kind", "shout"),
              job -> {
                String word = job.tag("word", String.class);
                job.put(Tuple.positional(word, word.toUpperCase(Locale.ROOT)));
              })
          .start();

      new ProcessBuilder("ruby", "-e", PRODUCER, server.uri())
          .redirectErrorStream(true)
          .start()
          .getInputStream()
          .transferTo(System.out);
    }
  }
}
