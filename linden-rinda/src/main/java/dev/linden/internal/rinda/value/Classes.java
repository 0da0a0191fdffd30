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
      Map.ofEntries(
          parent("Numeric", "Integer Float Rational Complex BigDecimal"),
          parent("Comparable", "Numeric String Symbol Time Date"),
          parent("Enumerable", "Array Hash Range Struct Set"),
          parent("Module", "Class"),
          parent("Date", "DateTime"),
          parent(
              "StandardError",
              "ArgumentError EncodingError FiberError IOError IndexError LocalJumpError NameError"
                  + " RangeError RegexpError RuntimeError SystemCallError ThreadError TypeError"
                  + " ZeroDivisionError NoMatchingPatternError Math::DomainError"),
          parent("ArgumentError", "UncaughtThrowError"),
          parent(
              "EncodingError",
              "Encoding::CompatibilityError Encoding::ConverterNotFoundError"
                  + " Encoding::InvalidByteSequenceError Encoding::UndefinedConversionError"),
          parent("IOError", "EOFError"),
          parent("IndexError", "KeyError StopIteration"),
          parent("StopIteration", "ClosedQueueError"),
          parent("NameError", "NoMethodError"),
          parent("NoMatchingPatternError", "NoMatchingPatternKeyError"),
          parent("RangeError", "FloatDomainError"),
          parent("RuntimeError", "FrozenError Timeout::Error"),
          parent("ScriptError", "LoadError NotImplementedError SyntaxError"),
          parent("SignalException", "Interrupt"));

  private static final Set<String> OF_ALL = Set.of("Object", "BasicObject", "Kernel");

  private Classes() {}

  private static Map.Entry<String, List<String>> parent(String name, String children) {
    return Map.entry(name, List.of(children.split(" ")));
  }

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
    if (family.contains("SystemCallError")) {
      matches.add(Match.having(Map.of(Opaque.CLASS, Match.prefix("Errno::"))));
    }
    return matches;
  }

  private static Stream<String> family(String name) {
    return Stream.concat(
        Stream.of(name), CHILDREN.getOrDefault(name, List.of()).stream().flatMap(Classes::family));
  }
}
