/** The {@code linden} program. Nothing in this module is API. */
@NullMarked
package dev.linden.cli;

import org.jspecify.annotations.NullMarked;
