/** A space over HTTP, which {@link dev.linden.Linden} opens for a server's URL. */
@NullMarked
package dev.linden.internal.client;

import org.jspecify.annotations.NullMarked;
