/** Values, with their one equality and order; conditions on them; and the limits on input. */
@NullMarked
package dev.linden.internal.value;

import org.jspecify.annotations.NullMarked;
