package dev.linden.internal.facts.transact;

import dev.linden.facts.Datom;
import dev.linden.internal.facts.source.Source;
import java.time.Instant;
import java.util.List;

/** A stream as a transaction finds it. */
public interface Basis {

  /** The number of its last transaction; 0 if it has none. */
  long t();

  long nextEntity();

  /** The time of its last transaction. */
  Instant instant();

  Schema schema();

  Source source();

  /** How it would read after these changes. */
  Source sourceWith(List<Definition> definitions, List<Datom> datoms);
}
