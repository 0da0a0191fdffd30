package dev.linden.server;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.internal.server.http.Door;
import dev.linden.internal.server.http.Lobby;
import dev.linden.internal.server.http.Problems;
import dev.linden.internal.server.http.Spaces;
import io.javalin.Javalin;
import java.net.URI;
import java.util.List;

/** A running server. */
public final class Server implements AutoCloseable {
  private final Spaces spaces;
  private final List<Door> doors = List.of();
  private final Javalin javalin;

  private Server(Builder given) {
    spaces = new Spaces(given.place, given.name);
    Lobby lobby = new Lobby(spaces, (token, name, space) -> space.get());
    javalin =
        Javalin.create(
                config -> {
                  config.routes.exception(
                      Exception.class, (failure, request) -> Problems.send(request, failure));
                  doors.forEach(door -> door.open(config.routes, lobby));
                })
            .start(given.host, given.port);
  }

  /** Starts to describe a server of the spaces at a place. */
  public static Builder of(Linden place) {
    return new Builder(place);
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + javalin.port());
  }

  /** The space that it was started on, with no guard. The server closes it. */
  public Space space() {
    return spaces.existing(spaces.home());
  }

  @Override
  public void close() {
    doors.forEach(Door::close);
    javalin.stop();
    spaces.close();
  }

  /** Describes a server. */
  public static final class Builder {
    private final Linden place;
    private String name = "default";
    private String host = "127.0.0.1";
    private int port = 7420;

    private Builder(Linden place) {
      this.place = place;
    }

    /** The space to start on; default {@code default}. */
    public Builder name(String name) {
      this.name = name;
      return this;
    }

    /** Default 127.0.0.1 and 7420; port 0 is any that is free. */
    public Builder listen(String host, int port) {
      this.host = host;
      this.port = port;
      return this;
    }

    public Server start() {
      return new Server(this);
    }
  }
}
