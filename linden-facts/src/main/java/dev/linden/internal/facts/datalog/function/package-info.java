/**
 * The functions and aggregates that queries may name. One that is given a value that it cannot use
 * throws {@code IllegalArgumentException}.
 */
@NullMarked
package dev.linden.internal.facts.datalog.function;

import org.jspecify.annotations.NullMarked;
