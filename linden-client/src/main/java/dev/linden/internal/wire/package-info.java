/** What client and server say to each other, written once for both. */
@NullMarked
package dev.linden.internal.wire;

import org.jspecify.annotations.NullMarked;
