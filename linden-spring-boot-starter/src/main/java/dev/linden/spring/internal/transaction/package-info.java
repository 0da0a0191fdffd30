/** Joins puts and completions to Spring's transactions. */
@NullMarked
package dev.linden.spring.internal.transaction;

import org.jspecify.annotations.NullMarked;
