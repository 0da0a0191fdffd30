/** The Model Context Protocol: a space as tools for an LLM agent. */
@NullMarked
package dev.linden.internal.server.mcp;

import org.jspecify.annotations.NullMarked;
