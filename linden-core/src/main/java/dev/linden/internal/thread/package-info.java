/** The threads that a node runs on, and how they retry. */
@NullMarked
package dev.linden.internal.thread;

import org.jspecify.annotations.NullMarked;
