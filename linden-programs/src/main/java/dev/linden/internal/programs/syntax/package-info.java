/** From forms to the machine's tree. */
@NullMarked
package dev.linden.internal.programs.syntax;

import org.jspecify.annotations.NullMarked;
