/**
 * Reads and takes: who waits for what, and how the node keeps up with the store on their behalf.
 */
@NullMarked
package dev.linden.internal.take;

import org.jspecify.annotations.NullMarked;
