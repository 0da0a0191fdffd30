/** What each row measures, who contends in it, and its target. */
@NullMarked
package dev.linden.bench.rows;

import org.jspecify.annotations.NullMarked;
