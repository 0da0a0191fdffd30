/** Finds servers by name on the local network. */
@NullMarked
package dev.linden.discovery;

import org.jspecify.annotations.NullMarked;
