package dev.linden.internal.facts.view;

import dev.linden.facts.Database;
import dev.linden.internal.facts.source.Source;
import java.time.Instant;

/** What stands behind a {@link Database}. Immutable. */
public interface Snapshot {

  Source source();

  long t();

  Snapshot asOf(long t);

  Snapshot asOf(Instant instant);

  Snapshot since(long t);

  Snapshot since(Instant instant);

  Snapshot history();
}
