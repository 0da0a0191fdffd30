package dev.linden.internal.server.board.page;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** What a request to the board comes to. */
public sealed interface Reply {

  /**
   * A page.
   *
   * @param template names the resource that shows the model
   * @param section the item of the navigation that it comes under
   * @param live whether the browser keeps asking for it again
   */
  record Show(String template, String section, String title, Object model, boolean live, int status)
      implements Reply {

    static Show live(String template, String section, String title, Object model) {
      return new Show(template, section, title, model, true, 200);
    }

    /** For a form that is handed back, with what was typed. */
    Show refused(int status) {
      return new Show(template, section, title, model, false, status);
    }
  }

  /** Sends the browser to a path on this server. */
  record Go(String path) implements Reply {}

  /** What takes long, and holds no thread meanwhile. It is cancelled if the browser leaves. */
  record Later(Supplier<CompletableFuture<Reply>> start) implements Reply {}

  /** JSON as it is. */
  record Raw(String json) implements Reply {}
}
