package dev.linden.internal.server.mcp;

import dev.linden.internal.value.Text;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the protocol demands of a request's HTTP headers. */
final class Envelope {

  private Envelope() {}

  /**
   * Only browsers send an Origin. It is not compared with Host, which a page that has rebound its
   * name to this address would match.
   */
  static void checkOrigin(Context http) {
    String origin = http.header("Origin");
    String own = "https?://(localhost|127\\.0\\.0\\.1|\\[::1]):" + http.req().getLocalPort();
    if (origin != null && !origin.matches(own)) {
      throw new ForbiddenResponse(
          "/mcp is not open to web pages: connect from a program, which sends no Origin header");
    }
  }

  /**
   * Returns whether the request is under the modern revision.
   *
   * @throws McpException if its headers, on which a gateway may act, disagree with its body
   */
  static boolean checkRevision(Context http, JSONRPCRequest request) {
    String named = http.header(Headers.MCP_PROTOCOL_VERSION);
    boolean earlier =
        named == null
            || EarlierRevisions.NAMES.contains(named)
            || request.method().equals("initialize");
    if (earlier && !Protocol.isModern(request)) {
      return false;
    }
    Optional<String> revision = Protocol.revision(request);
    if (revision.isPresent()) { // If it is not, the SDK says so.
      expect(http, Headers.MCP_PROTOCOL_VERSION, revision.get());
      expect(http, Headers.MCP_METHOD, request.method());
      if (request.method().equals("tools/call")
          && request.params() instanceof Map<?, ?> params
          && params.get("name") instanceof String tool) {
        expect(http, Headers.MCP_NAME, tool);
      }
    }
    return true;
  }

  private static void expect(Context http, String header, String value) {
    List<String> given = Collections.list(http.req().getHeaders(header));
    if (given.size() != 1 || !value.equals(McpHeaderDecoder.decodeValue(given.get(0)))) {
      throw new McpException(
          ErrorCodes.HEADER_MISMATCH,
          "the header " + header + " must be given once, as " + Text.brief(value));
    }
  }
}
