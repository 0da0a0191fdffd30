/** Ruby's tuples and templates as Linden's, and back. */
@NullMarked
package dev.linden.internal.rinda.value;

import org.jspecify.annotations.NullMarked;
