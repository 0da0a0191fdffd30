/** Things in the shape in which the templates show them. Nothing here writes HTML. */
@NullMarked
package dev.linden.internal.server.board.view;

import org.jspecify.annotations.NullMarked;
