package dev.linden.internal.facts.transact;

import dev.linden.facts.Datom;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a transaction changes.
 *
 * @param definitions those that are new or different
 * @param temporaryIds the entities that they became
 */
public record Novelty(
    Instant instant,
    long nextEntity,
    List<Definition> definitions,
    List<Datom> datoms,
    Map<String, Long> temporaryIds) {}
