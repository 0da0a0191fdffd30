/** Finds, checks and runs worker methods. */
@NullMarked
package dev.linden.spring.internal.worker;

import org.jspecify.annotations.NullMarked;
