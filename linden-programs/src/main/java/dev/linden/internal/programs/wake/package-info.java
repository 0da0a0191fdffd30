/** Finding the waiting programs that can go on. */
@NullMarked
package dev.linden.internal.programs.wake;

import org.jspecify.annotations.NullMarked;
