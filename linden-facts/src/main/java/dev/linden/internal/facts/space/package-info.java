/** Tuples and their steps as facts: for queries over a space, and for its archive. */
@NullMarked
package dev.linden.internal.facts.space;

import org.jspecify.annotations.NullMarked;
