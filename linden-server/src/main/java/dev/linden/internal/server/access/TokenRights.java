package dev.linden.internal.server.access;

import dev.linden.AccessException;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.facts.Changes;
import dev.linden.facts.Database;
import dev.linden.facts.Facts;
import dev.linden.facts.Transacted;
import dev.linden.internal.desk.FactView;
import dev.linden.programs.Authority;
import dev.linden.programs.Rights;

/** What a token's programs may do: just what the token may, for as long as it lasts. */
public final class TokenRights implements Rights {
  private final Pass pass;
  private final Customs customs;
  private final Facts all;
  private final FactView facts;

  private TokenRights(Pass pass, Facts facts) {
    this.pass = pass;
    this.all = facts;
    this.customs = pass.customs();
    this.facts = new GuardedFacts(pass, facts);
  }

  public static Authority of(Keyring keyring) {
    return (warrant, facts) -> new TokenRights(keyring.honour(warrant), facts);
  }

  private Grants grants() {
    pass.check();
    return pass.grants();
  }

  @Override
  public Template toTake(Template template) {
    return grants().narrow(Verb.TAKE, template);
  }

  @Override
  public Template toRead(Template template) {
    return grants().narrow(Verb.READ, template);
  }

  @Override
  public Tuple toPut(Tuple tuple) {
    pass.check();
    return customs.admit(tuple);
  }

  @Override
  public Space space() {
    return pass.space();
  }

  @Override
  public Database database(String stream) {
    // One that is yet to begin is empty, so that a program can wait for it.
    StreamGrants.require(grants(), Verb.QUERY, stream);
    return all.stream(stream).database();
  }

  @Override
  public Transacted transact(String stream, Changes changes) {
    return facts.transact(stream, changes);
  }

  @Override
  public void toCall(String function) {
    if (!grants().allows(Verb.HOST, Tuple.of("function", function))) {
      throw AccessException.forbidden(
          "the token may not call "
              + function
              + ": that takes the grant host:function="
              + function);
    }
  }
}
