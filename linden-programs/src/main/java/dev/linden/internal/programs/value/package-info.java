/** The values of programs, which are core's, and the fuel that making and walking them costs. */
@NullMarked
package dev.linden.internal.programs.value;

import org.jspecify.annotations.NullMarked;
