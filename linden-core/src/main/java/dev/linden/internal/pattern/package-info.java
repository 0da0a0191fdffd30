/** Patterns made of the {@link dev.linden.Space} API alone, so that they work on any space. */
@NullMarked
package dev.linden.internal.pattern;

import org.jspecify.annotations.NullMarked;
