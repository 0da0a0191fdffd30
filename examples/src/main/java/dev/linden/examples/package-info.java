/** Each example runs in memory or on a scratch file, or in the space that its argument names. */
@NullMarked
package dev.linden.examples;

import org.jspecify.annotations.NullMarked;
