package dev.linden;

import java.util.UUID;

/**
 * What became of a tuple that was put.
 *
 * @param id of the tuple; for a duplicate, of the one that has its key
 */
public record Put(UUID id, boolean duplicate) {}
