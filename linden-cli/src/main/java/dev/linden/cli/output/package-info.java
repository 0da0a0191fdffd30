/** Tables, JSON Lines, messages and progress. */
@NullMarked
package dev.linden.cli.output;

import org.jspecify.annotations.NullMarked;
