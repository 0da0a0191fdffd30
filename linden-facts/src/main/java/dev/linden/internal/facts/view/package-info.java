/** Streams as sources for queries: at a time, with computed attributes, and merged. */
@NullMarked
package dev.linden.internal.facts.view;

import org.jspecify.annotations.NullMarked;
