/** Looking at the space as a whole, straight from the store: lists, audits and watches. */
@NullMarked
package dev.linden.internal.look;

import org.jspecify.annotations.NullMarked;
