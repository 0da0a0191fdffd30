package dev.linden;

import java.time.Instant;

/**
 * A live worker, for one of its templates. One whose process falls silent is gone after 10 s.
 *
 * @param node names the open space that it runs on
 * @param since when it was announced
 * @param seenAt its last heartbeat
 */
public record Presence(
    String name, Template template, int rank, String node, Instant since, Instant seenAt) {}
