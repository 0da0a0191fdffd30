package dev.linden.internal.ring;

/**
 * Where a space's slots go before they are recycled.
 *
 * @param stream the name of a stream of facts in the space's store
 */
public record ArchiveSetting(String stream, boolean withData) {}
