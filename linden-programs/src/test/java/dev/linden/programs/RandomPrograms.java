package dev.linden.programs;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Writes programs that end, most with a number, using every kind of node and of value. */
final class RandomPrograms {

  /**
   * In a shape, # is a number and @ a vector. A and B are names; the number ~ sees A, and ^ both.
   */
  private static final List<String> NUMBERS =
      List.of(
          "(+ # #)",
          "(- # #)",
          "(mod (* # #) 97)",
          "(quot # #)",
          "(sleep #)",
          "(if (< # #) # #)",
          "(do # #)",
          "(or (and (odd? #) #) #)",
          "(cond (even? #) # (pos? #) # :else #)",
          "(let [A # B ~] ^)",
          "(let [[A B] (conj @ 1 2)] ^)",
          "(let [{:keys [A] B :x} {:A # :x #}] ^)",
          "((fn [A B] ^) # #)",
          "(((fn [A] (fn [B] ^)) #) #)",
          "(apply (fn [A & more] (+ (count more) ~)) # @)",
          "(loop [A 0 B #] (if (< A 3) (recur (inc A) ^) B))",
          "((fn down [A B] (if (pos? A) (+ ^ (down (dec A) B)) B)) 2 #)",
          "(letfn [(ping [A] (if (pos? A) (pong (dec A)) #)) (pong [A] (+ ~ (ping A)))] (ping 2))",
          "(try # (catch e (if (number? e) e (:column e))))",
          "(try (+ # (throw #)) (catch e (if (number? e) (+ e #) 0)))",
          "(try # (finally (sleep #)))",
          "(do (def total (+ total #)) total)",
          "(reduce (fn [A B] ^) # @)",
          "(count @)",
          "(nth @ # 5)",
          "(get (group-by even? @) :none #)",
          "(count (str # \"a string that is long enough to be an entity\" #))",
          "(count (into #{nil :k 1.50} (cons # @)))",
          "(let [f (if (odd? #) inc (partial + #))] (f (f #)))");

  private static final List<String> VECTORS =
      List.of(
          "[# #]",
          "(range (mod # 4))",
          "(map (fn [A] ~) @)",
          "(filter (fn [A] (odd? ~)) @)",
          "(rest @)",
          "(conj @ #)",
          "(concat @ @)",
          "(sort (fn [A B] (< (sleep A) B)) @)",
          "(for [A @ :when (pos? ~)] ~)",
          "(vals (assoc {:a 1} (mod # 3) #))");

  private final Random random;

  RandomPrograms(long seed) {
    this.random = new Random(seed);
  }

  String next() {
    return "(def total 0)\n" + fill(NUMBERS, 4, List.of());
  }

  private String fill(List<String> shapes, int depth, List<String> names) {
    if (depth <= 0) {
      return shapes.equals(VECTORS)
          ? "[3 1 2]"
          : names.isEmpty() || random.nextInt(3) == 0
              ? String.valueOf(random.nextInt(9) - 1)
              : names.get(random.nextInt(names.size()));
    }
    // Few names, so that they shadow each other.
    String a = "a" + random.nextInt(2);
    String b = "b" + random.nextInt(2);
    StringBuilder text = new StringBuilder();
    for (char c : shapes.get(random.nextInt(shapes.size())).replace("#{", "§").toCharArray()) {
      int less = depth - 1 - random.nextInt(2);
      text.append(
          switch (c) {
            case '#' -> fill(NUMBERS, less, names);
            case '@' -> fill(VECTORS, less, names);
            case '~' -> fill(NUMBERS, less, with(names, a));
            case '^' -> fill(NUMBERS, less, with(with(names, a), b));
            case 'A' -> a;
            case 'B' -> b;
            case '§' -> "#{";
            default -> String.valueOf(c);
          });
    }
    return text.toString();
  }

  private static List<String> with(List<String> names, String name) {
    return Stream.concat(names.stream(), Stream.of(name)).toList();
  }
}
