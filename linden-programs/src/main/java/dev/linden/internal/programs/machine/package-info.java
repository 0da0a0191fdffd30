/**
 * The CEK machine: a tree of nodes for control, slots for the environment, frames for what remains.
 */
@NullMarked
package dev.linden.internal.programs.machine;

import org.jspecify.annotations.NullMarked;
