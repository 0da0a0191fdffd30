/** Rinda's objects. Their state belongs to the event loop, where all their futures complete. */
@NullMarked
package dev.linden.internal.rinda.space;

import org.jspecify.annotations.NullMarked;
