/** Runs real nodes on real databases under faults, and checks what they recorded. */
@NullMarked
package dev.linden.torture;

import org.jspecify.annotations.NullMarked;
