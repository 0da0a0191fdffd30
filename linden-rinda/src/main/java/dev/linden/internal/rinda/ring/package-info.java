/** Answers the lookups of Rinda's RingFinger. */
@NullMarked
package dev.linden.internal.rinda.ring;

import org.jspecify.annotations.NullMarked;
