/** The example pipeline. */
@NullMarked
package dev.linden.cli.demo;

import org.jspecify.annotations.NullMarked;
