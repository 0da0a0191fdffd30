/** The store behind {@code mem:}, which lasts as long as its process. */
@NullMarked
package dev.linden.internal.memory;

import org.jspecify.annotations.NullMarked;
