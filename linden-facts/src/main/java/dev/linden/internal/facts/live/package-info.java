/** What runs when streams grow. */
@NullMarked
package dev.linden.internal.facts.live;

import org.jspecify.annotations.NullMarked;
