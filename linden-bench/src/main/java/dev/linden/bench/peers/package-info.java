/** The peers and their settings. Those in other languages are in {@code linden-bench/peers}. */
@NullMarked
package dev.linden.bench.peers;

import org.jspecify.annotations.NullMarked;
