/** One class for each page, with the forms that it answers. */
@NullMarked
package dev.linden.internal.server.board.page;

import org.jspecify.annotations.NullMarked;
