/** Puts the engine's parts together into a {@link dev.linden.Space}. */
@NullMarked
package dev.linden.internal.engine;

import org.jspecify.annotations.NullMarked;
