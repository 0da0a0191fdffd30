/** Datoms in three orders, as immutable B-trees whose segments are content. */
@NullMarked
package dev.linden.internal.facts.index;

import org.jspecify.annotations.NullMarked;
