package dev.linden.internal.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Requests as clients write them, and the parts of answers. */
final class Messages {

  static final String MODERN = "2026-07-28";

  private Messages() {}

  static String request(int id, String method, String params) {
    return "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"%s\",\"params\":{%s}}"
        .formatted(id, method, params);
  }

  static String call(int id, String tool, String arguments) {
    return request(id, "tools/call", "\"name\":\"%s\",\"arguments\":%s".formatted(tool, arguments));
  }

  static String initialize(String revision) {
    return request(
        0,
        "initialize",
        "\"protocolVersion\":\"%s\",\"capabilities\":{},\"clientInfo\":{\"name\":\"t\",\"version\":\"1\"}"
            .formatted(revision));
  }

  /** The same request under a revision that it names itself. */
  static String under(String revision, String request) {
    String meta =
        "\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"%s\",\"io.modelcontextprotocol/clientCapabilities\":{}}"
            .formatted(revision);
    return request.replaceFirst(
        "\"params\":\\{", "\"params\":{" + meta + (request.endsWith("\"params\":{}}") ? "" : ","));
  }

  static String cancel(int id) {
    return "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":%d}}"
        .formatted(id);
  }

  static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text);
  }

  static String text(JsonNode response, boolean isError) {
    assertThat(response.at("/result/isError").toString())
        .as("%s", response)
        .isEqualTo("" + isError);
    return response.at("/result/content/0/text").asString();
  }
}
