/** The board's door: routes, sessions and rendering. */
@NullMarked
package dev.linden.internal.server.board;

import org.jspecify.annotations.NullMarked;
