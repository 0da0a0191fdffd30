/**
 * What the engine asks of storage. Every time in this package is in microseconds since the epoch,
 * by the store's clock, and 0 stands for none.
 */
@NullMarked
package dev.linden.internal.store;

import org.jspecify.annotations.NullMarked;
