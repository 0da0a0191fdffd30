package dev.linden.programs;

import dev.linden.AccessException;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Transacted;

/**
 * What one submitter's programs may do. A method that refuses throws {@link AccessException}, which
 * the program can catch. Thread-safe.
 */
public interface Rights {

  /** The template, narrowed to what may be taken. */
  Template toTake(Template template);

  /** The template, narrowed to what may be read. */
  Template toRead(Template template);

  /** The tuple as it is to be put. */
  Tuple toPut(Tuple tuple);

  /** The space as queries may see it. */
  Space space();

  /** A stream as queries may see it. */
  Database database(String stream);

  Transacted transact(String stream, Changes changes);

  /** Returns if the host's function of this name may be called. */
  void toCall(String function);
}
