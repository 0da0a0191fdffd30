package dev.linden.internal.server.board;

import dev.linden.internal.server.access.Keyring;
import dev.linden.internal.server.board.figure.Asker;
import dev.linden.internal.server.board.figure.Glances;
import dev.linden.internal.server.board.page.Fields;
import dev.linden.internal.server.board.page.Frame;
import dev.linden.internal.server.board.page.Reply;
import dev.linden.internal.server.board.page.Visit;
import dev.linden.internal.server.http.HangUp;
import dev.linden.internal.server.http.Lobby;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Admits a request to a space, and turns what its page comes to into a response. */
final class Reception {

  /** The header with which a page asks for itself again. */
  private static final String LIVE = "Linden-Live";

  private final Lobby lobby;
  private final Glances glances;

  Reception(Lobby lobby, Glances glances) {
    this.lobby = lobby;
    this.glances = glances;
  }

  void show(Context request, Function<Visit, Reply> page) {
    Visit visit = admit(request, new Fields(request.queryParamMap()));
    send(visit, page.apply(visit));
  }

  void act(Context request, Fields fields, Function<Visit, Reply> form) {
    Visit visit = admit(request, fields);
    Reply reply = form.apply(visit);
    glances.changed();
    send(visit, reply);
  }

  Visit admit(Context request, Fields fields) {
    String token = Sessions.token(request);
    String name = request.pathParamMap().getOrDefault("space", Sessions.home(lobby, token));
    return new Visit(
        request,
        fields,
        name,
        lobby.pass(token, name),
        lobby,
        glances,
        Asker.now(request.header(LIVE) == null));
  }

  private static void send(Visit visit, Reply reply) {
    Context request = visit.request();
    if (reply instanceof Reply.Go go) {
      request.redirect(go.path(), HttpStatus.SEE_OTHER);
    } else if (reply instanceof Reply.Later later) {
      request.future(
          () ->
              CompletableFuture.completedFuture(later.start())
                  .thenCompose(start -> HangUp.cancelling(request, start.get()))
                  .thenAccept(answer -> send(visit, answer))
                  .exceptionally(
                      failure -> {
                        Guards.fail(request, failure);
                        return null;
                      }));
    } else if (reply instanceof Reply.Raw raw) {
      Delivery.send(request, 200, "application/json", raw.json());
    } else if (reply instanceof Reply.Show show) {
      Html.send(
          request,
          show,
          Frame.of(visit, show.section(), Keyring.spacesNamedBy(Sessions.token(request))));
    }
  }
}
