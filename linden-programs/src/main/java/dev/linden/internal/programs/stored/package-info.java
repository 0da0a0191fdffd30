/** Programs at rest: continuations, the tuples that carry them, and the seals on those. */
@NullMarked
package dev.linden.internal.programs.stored;

import org.jspecify.annotations.NullMarked;
