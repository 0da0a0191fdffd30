/** Programs that wait inside a space, and are resumed by whichever evaluator is up. */
@NullMarked
package dev.linden.programs;

import org.jspecify.annotations.NullMarked;
