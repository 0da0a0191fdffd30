/** Linden's API. Start at {@link dev.linden.Linden} and {@link dev.linden.Space}. */
@NullMarked
package dev.linden;

import org.jspecify.annotations.NullMarked;
