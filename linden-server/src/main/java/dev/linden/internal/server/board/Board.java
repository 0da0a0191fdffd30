package dev.linden.internal.server.board;

import dev.linden.internal.server.board.figure.Glances;
import dev.linden.internal.server.board.page.Fields;
import dev.linden.internal.server.board.page.Pages;
import dev.linden.internal.server.http.Door;
import dev.linden.internal.server.http.Lobby;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.function.ToLongFunction;

/** The web pages. They see and do everything through the signed-in person's guarded space. */
public final class Board implements Door {

  private static final long SMALL_FORM = 16 << 10;

  /** Room for the largest tuple, with every byte escaped as JSON and then as a form. */
  private static final long LARGE_FORM = 12 << 20;

  private final Glances glances = new Glances();

  @Override
  public void open(RoutesConfig routes, Lobby lobby) {
    Reception reception = new Reception(lobby, glances);
    Sessions sessions = new Sessions(lobby);
    routes.get("/assets/{name}", Assets::send);
    routes.get("/sign-in", Guards.page(sessions::form));
    routes.post("/sign-in", Guards.form(lobby.uploads(), request -> SMALL_FORM, sessions::signIn));
    routes.post(
        "/sign-out",
        Guards.form(
            lobby.uploads(),
            request -> SMALL_FORM,
            (request, fields) -> Sessions.signOut(request)));
    routes.get("/", Guards.page(request -> reception.show(request, Pages.HOME)));
    Pages.SHOWN.forEach(
        (path, page) ->
            routes.get(
                "/spaces/{space}" + path, Guards.page(request -> reception.show(request, page))));
    ToLongFunction<Context> largeOnceAdmitted =
        request -> {
          reception.admit(request, Fields.NONE);
          return LARGE_FORM;
        };
    Pages.FORMS.forEach(
        (path, form) ->
            routes.post(
                "/spaces/{space}" + path,
                Guards.form(
                    lobby.uploads(),
                    largeOnceAdmitted,
                    (request, fields) -> reception.act(request, fields, form))));
  }

  @Override
  public void close() {
    glances.close();
  }
}
