/** The DRb protocol, in both directions. Its state belongs to one event loop. */
@NullMarked
package dev.linden.internal.rinda.drb;

import org.jspecify.annotations.NullMarked;
