/**
 * The JSON of values, tuples and templates. A {@code read} starts with the parser on a value's
 * first token and leaves it on the last; it throws {@link IllegalArgumentException} for bad input.
 */
@NullMarked
package dev.linden.internal.json;

import org.jspecify.annotations.NullMarked;
