/** The functions that every program has. */
@NullMarked
package dev.linden.internal.programs.library;

import org.jspecify.annotations.NullMarked;
