/** What every door asks of the facts, in the same words whether they are here or on a server. */
@NullMarked
package dev.linden.internal.desk;

import org.jspecify.annotations.NullMarked;
