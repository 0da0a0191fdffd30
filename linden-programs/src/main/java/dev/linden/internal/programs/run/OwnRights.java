package dev.linden.internal.programs.run;

import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Facts;
import dev.linden.facts.Transacted;
import dev.linden.programs.Rights;

/** The rights of someone who has the store itself: all. */
record OwnRights(Space space, Facts facts) implements Rights {

  @Override
  public Template toTake(Template template) {
    return template;
  }

  @Override
  public Template toRead(Template template) {
    return template;
  }

  @Override
  public Tuple toPut(Tuple tuple) {
    return tuple;
  }

  @Override
  public Database database(String stream) {
    return facts.stream(stream).database();
  }

  @Override
  public Transacted transact(String stream, Changes changes) {
    return facts.stream(stream).transact(changes);
  }

  @Override
  public void toCall(String function) {}
}
