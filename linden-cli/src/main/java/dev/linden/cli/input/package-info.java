/** Reads what users give: words, times and files. */
@NullMarked
package dev.linden.cli.input;

import org.jspecify.annotations.NullMarked;
