/** A class for each command, which checks its input, then opens the space, then prints. */
@NullMarked
package dev.linden.cli.command;

import org.jspecify.annotations.NullMarked;
