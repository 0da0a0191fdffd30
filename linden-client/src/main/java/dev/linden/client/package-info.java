/** What only a server offers. */
@NullMarked
package dev.linden.client;

import org.jspecify.annotations.NullMarked;
