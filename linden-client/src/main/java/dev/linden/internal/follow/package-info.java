/** Keeping copies of another server's streams. */
@NullMarked
package dev.linden.internal.follow;

import org.jspecify.annotations.NullMarked;
