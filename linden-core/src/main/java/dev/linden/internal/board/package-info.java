/** What every node must know alike, kept in logs whose new entries the feed announces. */
@NullMarked
package dev.linden.internal.board;

import org.jspecify.annotations.NullMarked;
