/** What a stranger may learn of a stream: a view of a part of it, or only sums over its groups. */
@NullMarked
package dev.linden.internal.facts.governed;

import org.jspecify.annotations.NullMarked;
