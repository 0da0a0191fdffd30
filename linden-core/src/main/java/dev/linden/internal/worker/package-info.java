/** Workers. They use only {@link dev.linden.Space}, so they run on any kind of space. */
@NullMarked
package dev.linden.internal.worker;

import org.jspecify.annotations.NullMarked;
