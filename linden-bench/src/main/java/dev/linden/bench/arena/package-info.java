/** Runs contenders in turn, each in new processes and databases, and compares their figures. */
@NullMarked
package dev.linden.bench.arena;

import org.jspecify.annotations.NullMarked;
