/** A tuple's life, as pure functions from its last step and the time to its next step. */
@NullMarked
package dev.linden.internal.life;

import org.jspecify.annotations.NullMarked;
