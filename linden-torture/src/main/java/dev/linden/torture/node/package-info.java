/** A node's process and its workload, on the public API alone. */
@NullMarked
package dev.linden.torture.node;

import org.jspecify.annotations.NullMarked;
