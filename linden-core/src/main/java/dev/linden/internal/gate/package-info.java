/**
 * What keeps a ready tuple from being taken because of other tuples: {@code after}, and limits.
 * Nothing here is thread-safe, and only {@link dev.linden.internal.gate.Survey#read} does I/O.
 */
@NullMarked
package dev.linden.internal.gate;

import org.jspecify.annotations.NullMarked;
