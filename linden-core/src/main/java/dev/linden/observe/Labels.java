package dev.linden.observe;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The values of one tag of the meters, of which there can be only so many. Thread-safe. */
final class Labels {

  private static final int MOST = 100;
  private static final String OTHER = "(other)";

  private final Set<String> admitted = ConcurrentHashMap.newKeySet();

  /** The name itself if it is among the first that were seen, and else one label for the rest. */
  String of(String name) {
    return admitted.contains(name) || admit(name) ? name : OTHER;
  }

  private synchronized boolean admit(String name) {
    if (!name.isEmpty() && admitted.size() < MOST) {
      admitted.add(name);
    }
    return admitted.contains(name);
  }
}
