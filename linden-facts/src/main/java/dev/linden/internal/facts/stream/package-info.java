/** A stream's chain of entries: reading it, appending to it and copying it. */
@NullMarked
package dev.linden.internal.facts.stream;

import org.jspecify.annotations.NullMarked;
