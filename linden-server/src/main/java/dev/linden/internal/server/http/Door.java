package dev.linden.internal.server.http;

import io.javalin.config.RoutesConfig;

/** One way into the spaces of a server: the HTTP API, MCP or the board. */
public interface Door {

  /** Adds its routes. What their handlers throw becomes a problem document. */
  void open(RoutesConfig routes, Lobby lobby);

  /** The server is stopping: ends the waits and streams. The spaces are still open. */
  default void close() {}
}
