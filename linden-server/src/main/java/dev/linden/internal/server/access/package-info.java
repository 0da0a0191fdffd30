/** Tokens, their grants, and the one guarded space from which every door gets its rights. */
@NullMarked
package dev.linden.internal.server.access;

import org.jspecify.annotations.NullMarked;
