package dev.linden.internal.server.board.page;

import dev.linden.Entry;
import dev.linden.Space;
import dev.linden.internal.desk.FactView;
import dev.linden.internal.json.Words;
import dev.linden.internal.server.access.Pass;
import dev.linden.internal.server.access.Verb;
import dev.linden.internal.server.board.figure.Asker;
import dev.linden.internal.server.board.figure.Census;
import dev.linden.internal.server.board.figure.Glance;
import dev.linden.internal.server.board.figure.Glances;
import dev.linden.internal.server.http.Lobby;
import dev.linden.internal.value.Text;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.UUID;

/**
 * One request by someone who is signed in to a space.
 *
 * @param name the space's
 */
public record Visit(
    Context request,
    Fields fields,
    String name,
    Pass pass,
    Lobby lobby,
    Glances glances,
    Asker asker) {

  /** The space as this person may use it. */
  Space space() {
    return pass.space();
  }

  /** The facts as this person may use them. */
  FactView facts() {
    return lobby.facts(pass, name);
  }

  /** The path under which the space's pages lie. */
  public String base() {
    return "/spaces/" + name;
  }

  /** Whether to offer the operator's forms. The space decides on each. */
  boolean isAdmin() {
    return !pass.grants().templates(Verb.ADMIN).isEmpty();
  }

  /** A field of the form, or else of the query; empty if there is none. */
  String field(String name) {
    return fields.get(name);
  }

  /** The tuple that the path names. */
  UUID id() {
    String word = request.pathParam("id");
    return Words.id(List.of(word))
        .orElseThrow(() -> new NotFoundResponse(Text.quoted(word) + " is not a tuple's id."));
  }

  Entry entry() {
    return space()
        .find(id())
        .orElseThrow(
            () ->
                new NotFoundResponse(
                    "There is no such tuple here. It may have been forgotten since it ended, or lie outside your grants."));
  }

  /** Asks a question that may take long. People with the same grants share the answer. */
  <T> Glance<T> glance(Object question, Glances.Look<T> look) {
    return glances.at(List.of(name, pass.grants(), question), asker, look);
  }

  /** For what is beside the point of a page, and may be a little old. */
  Visit inPassing() {
    return new Visit(request, fields, name, pass, lobby, glances, new Asker(asker.since(), false));
  }

  Glance<Census> census() {
    return glance(Census.class, previous -> Census.take(space(), previous));
  }
}
