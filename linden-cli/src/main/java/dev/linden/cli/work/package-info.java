/** Runs a program for each tuple. */
@NullMarked
package dev.linden.cli.work;

import org.jspecify.annotations.NullMarked;
