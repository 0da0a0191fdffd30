/** Facts: what is known, who said so, and what was believed at the time. */
@NullMarked
package dev.linden.facts;

import org.jspecify.annotations.NullMarked;
