/** Serves spaces over HTTP: see {@link dev.linden.server.Server}. */
@NullMarked
package dev.linden.server;

import org.jspecify.annotations.NullMarked;
