/** Running programs against a space, a step at a time. */
@NullMarked
package dev.linden.internal.programs.run;

import org.jspecify.annotations.NullMarked;
