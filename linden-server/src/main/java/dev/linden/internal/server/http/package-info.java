/** The HTTP server: its routes, and the plumbing that every door shares. */
@NullMarked
package dev.linden.internal.server.http;

import org.jspecify.annotations.NullMarked;
