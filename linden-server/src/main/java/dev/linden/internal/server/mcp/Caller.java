package dev.linden.internal.server.mcp;

import dev.linden.Space;
import dev.linden.internal.server.access.Pass;
import java.util.List;

/**
 * Whom the tools work for.
 *
 * @param grants to tell the agent of; it is the space that enforces them. Empty without a token
 */
public record Caller(Space space, String name, List<String> grants) {

  public static Caller of(Pass pass) {
    return new Caller(pass.space(), pass.name(), pass.grants().texts());
  }
}
