/** Pull: an entity and those that it refers to, as nested maps. */
@NullMarked
package dev.linden.internal.facts.pull;

import org.jspecify.annotations.NullMarked;
