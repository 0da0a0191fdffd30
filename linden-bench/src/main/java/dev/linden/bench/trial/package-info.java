/** What runs in a contender's process: the timed work, its checks, and Linden's side of it. */
@NullMarked
package dev.linden.bench.trial;

import org.jspecify.annotations.NullMarked;
