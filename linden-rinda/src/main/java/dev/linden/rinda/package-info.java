/** Serves a space to Ruby's Rinda clients. */
@NullMarked
package dev.linden.rinda;

import org.jspecify.annotations.NullMarked;
