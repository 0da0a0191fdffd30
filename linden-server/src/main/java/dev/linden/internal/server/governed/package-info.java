/** Runs for tokens that have a charter: each is paid for in advance, bounded, and recorded. */
@NullMarked
package dev.linden.internal.server.governed;

import org.jspecify.annotations.NullMarked;
