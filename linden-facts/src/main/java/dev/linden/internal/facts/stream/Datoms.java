package dev.linden.internal.facts.stream;

import dev.linden.Symbol;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Datom;
import dev.linden.internal.facts.transact.Weight;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A transaction's datoms as parts of about a megabyte. A part lists its attributes, and then for
 * each datom: the entity, the attribute's place from 1 (negative for a retraction), the value, and
 * the provenance (0 for the transaction).
 */
final class Datoms {

  private static final String WHAT = "linden datoms";
  private static final int PART = 1 << 20;
  private static final int FIELDS = 4;

  private Datoms() {}

  static List<byte[]> encode(List<Datom> datoms) {
    List<byte[]> parts = new ArrayList<>();
    for (Iterator<Datom> rest = datoms.iterator(); rest.hasNext(); ) {
      Map<Symbol, Long> attributes = new LinkedHashMap<>();
      List<Object> fields = new ArrayList<>();
      for (long size = 0; size < PART && rest.hasNext(); ) {
        Datom datom = rest.next();
        long place = attributes.computeIfAbsent(datom.attribute(), name -> attributes.size() + 1L);
        fields.add(datom.entity());
        fields.add(datom.added() ? place : -place);
        fields.add(datom.value());
        fields.add(datom.provenance() == Datom.transaction(datom.t()) ? 0 : datom.provenance());
        size += Long.BYTES + Weight.of(datom.value());
      }
      parts.add(Format.write(WHAT, List.copyOf(attributes.keySet()), fields));
    }
    return parts;
  }

  static List<Datom> of(Entry entry, ContentStore content, String stream) {
    List<Datom> datoms = new ArrayList<>();
    String place = "transaction " + entry.t();
    entry
        .parts()
        .forEach(
            content,
            part -> datoms.addAll(Format.read(WHAT, part, stream, place, all -> read(all, entry))));
    return Collections.unmodifiableList(datoms);
  }

  private static List<Datom> read(List<?> part, Entry entry) {
    List<?> attributes = (List<?>) part.get(0);
    List<?> fields = (List<?>) part.get(1);
    List<Datom> datoms = new ArrayList<>(fields.size() / FIELDS);
    for (int i = 0; i < fields.size(); i += FIELDS) {
      int place = Math.toIntExact((Long) fields.get(i + 1));
      long provenance = (Long) fields.get(i + 3);
      datoms.add(
          new Datom(
              (Long) fields.get(i),
              (Symbol) Objects.requireNonNull(attributes.get(Math.abs(place) - 1)),
              Objects.requireNonNull(fields.get(i + 2)),
              entry.t(),
              provenance == 0 ? Datom.transaction(entry.t()) : provenance,
              place > 0));
    }
    return datoms;
  }
}
