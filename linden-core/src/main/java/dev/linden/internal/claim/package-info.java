/** Claims once they are won: renewing them, settling them and noticing their loss. */
@NullMarked
package dev.linden.internal.claim;

import org.jspecify.annotations.NullMarked;
