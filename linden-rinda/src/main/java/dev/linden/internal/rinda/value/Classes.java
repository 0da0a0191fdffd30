package dev.linden.internal.rinda.value;

import dev.linden.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The instances of Ruby's classes and modules. Only the ancestors of built-in ones are known. */
final class Classes {

  private static final Map<String, List<Match>> PLAIN =
      Map.of(
          "NilClass", List.of(Match.type("null")),
          "TrueClass", List.of(Match.equalTo(true)),
          "FalseClass", List.of(Match.equalTo(false)),
          "Integer", List.of(Match.decimal(false)),
          "Float", List.of(Match.decimal(true)),
          "String", List.of(Match.type("string"), Match.type("bytes")),
          "Symbol", List.of(Match.type("symbol")),
          "Time", List.of(Match.type("instant")),
          "Array", List.of(Match.type("array")),
          "Hash", List.of(Match.having(Map.of(Opaque.CLASS, Match.exists(false)))));

  private static final Map<String, List<String>> CHILDREN =
      Map.of(
          "Numeric", List.of("Integer", "Float", "Rational", "Complex", "BigDecimal"),
          "Comparable", List.of("Numeric", "String", "Symbol", "Time", "Date"),
          "Enumerable", List.of("Array", "Hash", "Range", "Struct", "Set"),
          "Module", List.of("Class"),
          "Date", List.of("DateTime"));

  private static final Set<String> OF_ALL = Set.of("Object", "BasicObject", "Kernel");

  private Classes() {}

  /** An instance meets one of these. */
  static List<Match> instancesOf(String name) {
    if (OF_ALL.contains(name)) {
      return List.of(Match.any());
    }
    List<String> family = family(name).toList();
    List<Match> matches = new ArrayList<>();
    family.forEach(member -> matches.addAll(PLAIN.getOrDefault(member, List.of())));
    matches.add(Match.having(Map.of(Opaque.CLASS, Match.in(family))));
    matches.add(Match.having(Map.of(Opaque.CLASS, Match.any(), Opaque.BASE, Match.in(family))));
    return matches;
  }

  private static Stream<String> family(String name) {
    return Stream.concat(
        Stream.of(name), CHILDREN.getOrDefault(name, List.of()).stream().flatMap(Classes::family));
  }
}
