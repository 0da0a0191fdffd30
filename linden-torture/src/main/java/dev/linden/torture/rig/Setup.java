package dev.linden.torture.rig;

import java.util.Map;

/**
 * How a node is started.
 *
 * @param ownUrl for the application's own connections
 */
public record Setup(String spaceUrl, String ownUrl, Map<String, String> environment) {

  public static Setup plain(Database database) {
    return new Setup(database.url(), database.url(), Map.of());
  }
}
