/** Turns a transaction's forms into datoms. Nothing here writes. */
@NullMarked
package dev.linden.internal.facts.transact;

import org.jspecify.annotations.NullMarked;
