/**
 * A node's bounded cache of ready tuples. Nothing here does I/O or is thread-safe. No promise rests
 * on it: a stale entry costs a lost race, never a second claim.
 */
@NullMarked
package dev.linden.internal.match;

import org.jspecify.annotations.NullMarked;
