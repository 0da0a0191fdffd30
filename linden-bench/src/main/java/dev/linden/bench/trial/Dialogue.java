package dev.linden.bench.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;

/**
 * How a contender's process is driven. Each line of its input is a task and its arguments, with
 * tabs between, and it answers each with a line of {@link Figures}. It exits at the end of its
 * input, or when a task fails.
 */
public interface Dialogue {

  Figures answer(Request request) throws Exception;

  /** One line of input. */
  record Request(String task, List<String> args) {

    public String text(int index) {
      return args.get(index);
    }

    public int number(int index) {
      return Integer.parseInt(args.get(index));
    }

    public IllegalArgumentException unknown() {
      return new IllegalArgumentException("no task is named " + task);
    }
  }

  @SuppressWarnings("CatchAndPrintStackTrace") // Threads that are left over must not keep it alive.
  static void hold(Dialogue dialogue) {
    try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        List<String> words = List.of(line.split("\t", -1));
        Request request = new Request(words.get(0), words.subList(1, words.size()));
        System.out.println(dialogue.answer(request).json());
      }
    } catch (Exception | Error e) {
      e.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }
}
