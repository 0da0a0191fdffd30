/** What the board learns from a space, with bounded work. */
@NullMarked
package dev.linden.internal.server.board.figure;

import org.jspecify.annotations.NullMarked;
