/**
 * The steps of a running query. Each binds some registers and calls the next, once for each way in
 * which it holds, so that a join keeps no rows. A step belongs to one run, and so to one thread.
 */
@NullMarked
package dev.linden.internal.facts.datalog.step;

import org.jspecify.annotations.NullMarked;
