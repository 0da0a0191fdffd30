package dev.linden.internal.facts.edn;

import org.jspecify.annotations.Nullable;

/** An element under a tag that the reader leaves to its caller, such as {@code #db/id [...]}. */
public record Tagged(String tag, @Nullable Object value) {}
