/** Turns the ring of time slots: sealing, carrying forward and recycling. */
@NullMarked
package dev.linden.internal.ring;

import org.jspecify.annotations.NullMarked;
