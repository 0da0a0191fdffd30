package dev.linden.internal.facts.datalog.syntax;

import dev.linden.Symbol;
import dev.linden.internal.facts.edn.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parts of a query, whether it is written as a vector or as a map. */
final class Sections {

  private static final List<String> KNOWN =
      List.of(
          "find",
          "keys",
          "strs",
          "syms",
          "with",
          "in",
          "where",
          "order-by",
          "offset",
          "limit",
          "timeout");

  private final Form query;
  private final Map<String, Form> places = new HashMap<>();
  private final Map<String, List<Form>> contents = new HashMap<>();

  Sections(Form query) {
    this.query = query;
    boolean isMap = query.value() instanceof Map;
    if (!(isMap || query.isSequence())
        || query.size() == 0
        || !(query.get(0).value() instanceof Symbol)) {
      throw query.error("a query is a vector such as [:find ?e :where [?e :name]], or a map");
    }
    List<Form> section = new ArrayList<>();
    for (int i = 0; i < query.size(); i++) {
      Form form = query.get(i);
      if (isMap ? i % 2 == 0 : form.value() instanceof Symbol && !isDirection(form)) {
        section = open(form);
      } else {
        section.addAll(isMap && form.isSequence() ? form.items() : List.of(form));
      }
    }
  }

  static boolean isDirection(Form form) {
    return form.value() instanceof Symbol keyword
        && List.of("asc", "desc").contains(keyword.name());
  }

  private List<Form> open(Form keyword) {
    String name = keyword.value() instanceof Symbol symbol ? symbol.name() : "";
    if (!KNOWN.contains(name)) {
      throw keyword.error(keyword + " is no part of a query: use :" + String.join(", :", KNOWN));
    } else if (places.put(name, keyword) != null) {
      throw keyword.error(keyword + " is in this query twice");
    }
    return contents.computeIfAbsent(name, unused -> new ArrayList<>());
  }

  boolean has(String name) {
    return places.containsKey(name);
  }

  List<Form> get(String name) {
    return contents.getOrDefault(name, List.of());
  }

  Form place(String name) {
    return places.getOrDefault(name, query);
  }

  long number(String name, long otherwise) {
    if (!has(name)) {
      return otherwise;
    } else if (get(name).size() == 1
        && get(name).get(0).value() instanceof Long number
        && number >= 0) {
      return number;
    }
    throw place(name).error(":" + name + " takes one whole number, from 0");
  }
}
